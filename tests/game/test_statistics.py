from random import Random

import pytest

from app.game.match import Match, Round
from app.game.pool import CURVE_POINTS, Pool
from app.game.rules import GESTURES
from app.game.statistics import ChiSquare, find_habits, net_wins

ROCK, PAPER, SCISSORS = GESTURES


def test_the_worked_chi_square():
    test = ChiSquare({"rock": 43, "paper": 21, "scissors": 35})
    assert test.statistic == pytest.approx(7.5152, abs=5e-5)
    assert test.p == pytest.approx(0.02334, abs=5e-6)
    assert test.significant


@pytest.mark.parametrize(("throws", "significant"), [(14, False), (15, True)])
def test_nothing_is_claimed_below_15_throws(throws, significant):
    assert find_habits([Round(ROCK, ROCK)] * throws).gestures.significant is significant


def test_a_cycler_has_even_shares_and_is_still_caught():
    habits = find_habits([Round(gesture, ROCK) for gesture in GESTURES * 10])
    assert habits.gestures.p == 1
    assert habits.steps.counts == {"stay": 0, "up": 29, "down": 0}
    assert habits.steps.significant
    assert habits.gestures_after["win"] == {"rock": 0, "paper": 0, "scissors": 10}


def test_forfeits_and_randomised_throws_are_left_out():
    rounds = [
        Round(ROCK, ROCK),
        Round(None, ROCK),
        Round(PAPER, ROCK),
        Round(ROCK, ROCK, you_randomised=True),
    ]
    habits = find_habits(rounds)
    assert habits.gestures.counts == {"rock": 1, "paper": 1, "scissors": 0}
    assert habits.steps.total == 0
    assert sum(sum(counts.values()) for counts in habits.gestures_after.values()) == 0


def test_the_two_tests_together_accuse_about_one_fair_player_in_twenty():
    rng = Random(4)
    players = [find_habits([Round(rng.choice(GESTURES), ROCK) for _ in range(60)]) for _ in range(1000)]
    assert 25 < sum(habits.gestures.significant or habits.steps.significant for habits in players) < 70


def test_net_wins_end_on_the_lifetime_figure_when_old_rounds_are_gone():
    assert net_wins([Round(ROCK, SCISSORS), Round(ROCK, ROCK), Round(None, ROCK)], final=7) == [7, 8, 8, 7]


def test_a_pool_stays_small_and_true_as_rounds_pile_up():
    rng, pool, match, wins = Random(5), Pool(), Match(), {}
    for number in range(1, 2002):
        match = match.play(Round(rng.choice(GESTURES), rng.choice(GESTURES)))
        pool.add_last_round(match, students=2)
        wins[number] = match.score.wins
    assert (pool.rounds, sum(pool.chosen.values()), sum(pool.steps.values())) == (2001, 4002, 4000)
    assert CURVE_POINTS / 2 <= len(pool.curve) <= CURVE_POINTS
    assert pool.win_share[-1][0] == 2001
    assert all(share == pytest.approx(100 * wins[number] / number) for number, share in pool.win_share)
