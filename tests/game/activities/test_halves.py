"""An experiment in two halves, and two experiments compared: both are two-way tables, checked by student."""

from random import Random

import numpy as np
import pytest
from scipy import linalg, stats

from app.game.activities import Experiment, Refusal, checks, findings
from app.game.activities.base import Throws
from app.game.activities.checks import Gap
from app.game.activities.findings import Question
from app.game.activities.pool import Pool
from app.game.activities.record import Played
from app.game.rules import CLASSIC, LIZARD_SPOCK, Gesture, Outcome
from tests.game.activities.room import Room
from tests.game.activities.test_checks import checks_of, record_of, share


def halves_by_student(room):
    """Counts by student, half and outcome. The half is taken from the round's number alone."""
    counts = np.zeros((len(room.present), 2, 3))
    for _table, line in room.record:
        second = line.number > -(-room.activity.rounds // 2)
        counts[line.seat - 1, int(second), list(Outcome).index(line.outcome)] += 1
    return counts


def scipys_check_by_student(counts):
    """The score test of "the row makes no difference", with each student as one cluster.

    Its statistic is the sum of squares that the students' scores explain of a column of ones.
    """
    pooled = counts.sum(axis=0)
    residuals = counts - counts.sum(axis=2, keepdims=True) * pooled.sum(axis=0) / pooled.sum()
    first_row = pooled[0].sum() / pooled.sum()
    scores = (1 - first_row) * residuals[:, 0] - first_row * residuals[:, 1]
    explained = sum((scores @ linalg.lstsq(scores, np.ones(len(scores)), cond=1e-9)[0]) ** 2)
    return explained, stats.chi2.sf(explained, counts.shape[2] - 1)


@pytest.mark.parametrize(
    ("opponent", "rules", "rounds", "fewest_played"),
    [("copycat", CLASSIC, 12, 12), ("cycler", CLASSIC, 11, 0), ("random", LIZARD_SPOCK, 15, 5)],
)
def test_both_tests_of_the_halves_agree_with_scipy(opponent, rules, rounds, fewest_played):
    room = Room(Experiment(throws=Throws.BOTH, opponent=opponent, rules=rules, rounds=rounds), 20)
    for seat in room.present:
        for _ in range(room.rng.randint(fewest_played, rounds)):
            room.throw(seat)
    (question, check), *_others = checks_of(room).items()
    counts = halves_by_student(room)
    textbook = stats.chi2_contingency(counts.sum(axis=0), correction=False)
    assert (question, check.by_throw.enough) == (Question.HALVES, True)
    assert check.by_throw.rows == counts.sum(axis=0).tolist()
    assert (check.by_throw.statistic, check.by_throw.p) == pytest.approx(textbook[:2])
    assert (check.by_student.statistic, check.by_student.p) == pytest.approx(scipys_check_by_student(counts))


def test_where_all_finish_the_second_check_is_hotellings_paired_test_in_its_score_form():
    room = Room(Experiment(throws=Throws.BOTH, rounds=10), students := 25)
    room.play_out()
    counts = halves_by_student(room)
    differences = (counts[:, 0] - counts[:, 1])[:, :2]
    mean = differences.mean(axis=0)
    t_squared = students * mean @ linalg.solve(np.cov(differences.T), mean)
    ours = checks_of(room)[Question.HALVES].by_student.statistic
    assert ours == pytest.approx(students * t_squared / (students - 1 + t_squared))


@pytest.mark.parametrize(
    ("opponents", "kinds"),
    [(("random", "cycler"), 3), (("random", "classmate"), 2), (("stranger",) * 2, 2), (("trio",) * 2, 3)],
)
@pytest.mark.parametrize("newcomers", [0, 12])
def test_both_tests_of_a_comparison_agree_with_scipy(opponents, kinds, newcomers):
    counts, played = np.zeros((12 + newcomers, 2, kinds)), []
    for row, opponent in enumerate(opponents):
        room, shift = Room(Experiment(opponent=opponent, rounds=6), 12, seed=row), row * newcomers
        room.play_out()
        played.append((room.activity, {seat + shift: own for seat, own in record_of(room).items()}))
        for _table, line in room.record:
            kind = list(Outcome).index(line.outcome) if kinds == 3 else int(line.outcome is Outcome.TIE)
            counts[line.seat + shift - 1, row, line.gestures - 1 if opponent == "trio" else kind] += (
                line.counted
            )
    check = checks.between(*played, findings.to_compare(played[0][0], played[1][0], None))
    textbook = stats.chi2_contingency(counts.sum(axis=0), correction=False)
    assert (check.by_throw.statistic, check.by_throw.p) == pytest.approx(textbook[:2])
    assert (check.by_student.statistic, check.by_student.p) == pytest.approx(scipys_check_by_student(counts))


def test_halves_need_a_table_to_oneself():
    for opponent in ("classmate", "trio", "stranger"):
        experiment = Experiment(throws=Throws.BOTH, opponent=opponent, homework=True)
        assert experiment.refusal(6) is Refusal.HALVES_NEED_COMPUTER


def gap_of_class(rng, chances, gives_up=lambda _chosen: False):
    """Each student has their own chances of a win, a loss and a tie in 20 chosen throws. 20 random follow."""
    record, seen = {}, []
    for seat, own in enumerate(chances):
        chosen = rng.choices(list(Outcome), own, k=20)
        drawn = [] if gives_up(chosen) else rng.choices(list(Outcome), k=20)
        record[seat] = [Played(Gesture.ROCK, each, False, True, 2) for each in chosen]
        record[seat] += [Played(Gesture.ROCK, each, True, True, 2) for each in drawn]
        seen += [*(f"outcome {each}" for each in chosen), *(f"second half {each}" for each in drawn)]
    pool = Pool().after(seen, "outcome win")
    experiment = Experiment(throws=Throws.BOTH, rounds=40, ended=True, pool=pool)
    return checks.of(experiment, record)[Question.HALVES].gap


@pytest.mark.slow
def test_a_class_is_seldom_told_of_a_gap_that_it_does_not_share_and_usually_of_one_that_it_does():
    def classes(chances, **more):
        return [gap_of_class(Random(seed), chances, **more) for seed in range(150)]

    two_always_lose = classes([(0, 1, 0)] * 2 + [(1, 1, 1)] * 28)
    assert share(two_always_lose, Gap.WHOLE_CLASS) <= 0.08
    assert share(two_always_lose, Gap.WHOLE_CLASS, Gap.MAYBE_A_FEW) > 0.15, "the textbook test is fooled"
    losers_leave = classes([(1, 1, 1)] * 30, gives_up=lambda chosen: chosen.count(Outcome.LOSS) > 7)
    assert share(losers_leave, Gap.WHOLE_CLASS, Gap.MAYBE_A_FEW) <= 0.08
    assert share(classes([(25, 45, 30)] * 30), Gap.WHOLE_CLASS) >= 0.8
