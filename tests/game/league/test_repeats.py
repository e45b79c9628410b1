import pytest
from scipy import stats

from app.game.league.repeats import Repeats
from app.game.league.scores import Scores


def repeats(*results):
    """Three sides. Each result is what sides 0 and 1 won from side 2, which they meet in different orders."""
    opponents = ((1, 2), (2, 0), (1, 0))
    return Repeats(tuple(Scores(opponents, ((0, one), (other, 0), (-other, -one))) for one, other in results))


@pytest.mark.parametrize("count", [2, 3, 5, 30, 100])
def test_the_interval_is_students(count):
    scores = [number**2 % 17 for number in range(count)]
    played = repeats(*((score, 0) for score in scores))
    interval = (played.score(0) - played.margin(0), played.score(0) + played.margin(0))
    assert interval == pytest.approx(stats.ttest_1samp(scores, 0).confidence_interval(), rel=1e-4)


def test_places_and_matches_go_by_the_mean():
    played = repeats((10, 1), (0, 20))
    assert [standing.side for standing in played.total.standings()] == [1, 0, 2]
    assert played.against(2) == {0: -5, 1: -10.5}


def test_a_steady_gap_can_be_called_however_much_both_scores_move():
    assert not repeats((10, 0), (211, 200), (409, 400)).too_close(0, 1)
    assert repeats((10, 0), (0, 5), (20, 0)).too_close(0, 1)


def test_one_repeat_says_nothing_about_luck():
    assert repeats((3, 3)).margin(0) is None
    assert not repeats((3, 3)).too_close(0, 1)
