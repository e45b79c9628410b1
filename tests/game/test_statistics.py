from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg, stats

from app.game.habits import SIGNIFICANCE, find_habits, net_wins
from app.game.match import Round
from app.game.rules import GESTURES, Outcome
from app.game.statistics import ByStudent, ChiSquare, Stratified, TwoWay

ROCK, PAPER, SCISSORS = GESTURES


def test_the_worked_chi_square():
    test = ChiSquare({"rock": 43, "paper": 21, "scissors": 35})
    assert test.statistic == pytest.approx(7.5152, abs=5e-5)
    assert test.p == pytest.approx(0.02334, abs=5e-6)
    assert test.is_significant(SIGNIFICANCE)


def chi_square(counts, weights=None):
    shares = weights and {cell: Fraction(weight, sum(weights)) for cell, weight in enumerate(weights)}
    return ChiSquare(dict(enumerate(counts)), shares)


@pytest.mark.parametrize(
    ("test", "statistic", "degrees", "p"),
    [
        (chi_square([43, 23, 34]), 6.02, 2, 0.049),
        (chi_square([30, 45, 25], [1, 2, 1]), 1.50, 2, 0.47),
        (chi_square([20] * 5), 0, 4, 1),
        (chi_square([30, 20, 20, 15, 15]), 7.50, 4, 0.11),
        (TwoWay([[40, 30, 30], [25, 45, 30]]), 6.46, 2, 0.040),
    ],
)
def test_the_worked_class_tests(test, statistic, degrees, p):
    assert (round(test.statistic, 2), test.degrees_of_freedom) == (statistic, degrees)
    assert float(f"{test.p:.2g}") == p


@given(st.lists(st.tuples(st.integers(1, 400), st.integers(1, 9)), min_size=2, max_size=9))
def test_counts_against_shares_agree_with_scipy(cells):
    counts, weights = zip(*cells, strict=True)
    theirs = stats.chisquare(counts, [sum(counts) * weight / sum(weights) for weight in weights])
    ours = chi_square(counts, weights)
    assert (ours.statistic, ours.p) == pytest.approx((theirs.statistic, theirs.pvalue))


@given(st.integers(2, 4), st.integers(2, 5), st.data())
def test_two_way_tables_agree_with_scipy(height, width, data):
    rows = [[data.draw(st.integers(1, 60)) for _ in range(width)] for _ in range(height)]
    ours, theirs = TwoWay(rows), stats.chi2_contingency(rows, correction=False)
    assert (ours.statistic, ours.p) == pytest.approx((theirs.statistic, theirs.pvalue))
    assert (ours.degrees_of_freedom, ours.enough) == (theirs.dof, theirs.expected_freq.min() >= 5)


@pytest.mark.parametrize("test", [chi_square([0, 0, 0]), TwoWay([[0, 0], [0, 0]]), TwoWay([[9, 30], [0, 0]])])
def test_nothing_counted_shows_nothing(test):
    assert (test.enough, test.statistic, test.p) == (False, 0, 1)


def by_student(students):
    pooled = chi_square([sum(column) for column in zip(*students, strict=True)])
    gaps = [pooled.gaps_of(dict(enumerate(counts))) for counts in students]
    return pooled, ByStudent(gaps, pooled.degrees_of_freedom)


@pytest.mark.parametrize(
    ("students", "statistics"),
    [
        ([(20, 0, 0)] * 2 + [(7, 7, 6), (6, 7, 7), (7, 6, 7)] * 4, [11.43, 1.99]),
        ([(10, 5, 5), (9, 6, 5), (11, 4, 5), (9, 4, 7), (10, 7, 3)] * 3, [33.18, 14.20]),
        ([(20, 0, 0)] * 9, [360, 9]),
        ([(7, 7, 7)] * 9, [0, 0]),
    ],
)
def test_the_worked_checks_by_student(students, statistics):
    assert [round(test.statistic, 2) for test in by_student(students)] == statistics


@given(st.sampled_from([2, 3, 5]), st.data())
def test_the_check_by_student_agrees_with_scipys_regression(width, data):
    """Its statistic is the sum of squares that the students' gaps explain of a column of ones."""
    one_student = st.lists(st.integers(0, 30), min_size=width, max_size=width)
    counts = np.array(data.draw(st.lists(one_student, min_size=1, max_size=30)))
    gaps = counts - counts.mean(axis=1, keepdims=True)
    explained = sum((gaps @ linalg.lstsq(gaps, np.ones(len(gaps)), cond=1e-9)[0]) ** 2)
    _, ours = by_student(counts.tolist())
    assert (ours.statistic, ours.p) == pytest.approx(
        (explained, stats.chi2.sf(explained, width - 1)), abs=1e-6
    )


def tables_of(height, width, most):
    row = st.lists(st.integers(1, 60), min_size=width, max_size=width)
    return st.lists(st.lists(row, min_size=height, max_size=height), min_size=1, max_size=most).map(np.array)


@given(tables_of(3, 2, most=5))
def test_stratified_tables_agree_with_scipys_hypergeometric_distribution(tables):
    """With its totals fixed, each table's first column is a draw from its rows without replacement."""
    draws = [stats.multivariate_hypergeom(table.sum(axis=1), table[:, 0].sum()) for table in tables]
    expected = sum(draw.mean() for draw in draws)
    gaps = (tables.sum(axis=0)[:, 0] - expected)[1:]
    statistic = gaps @ linalg.solve(sum(draw.cov() for draw in draws)[1:, 1:], gaps)
    ours = Stratified(tables)
    assert (ours.statistic, ours.p) == pytest.approx((statistic, stats.chi2.sf(statistic, 2)), abs=1e-6)
    assert ours.expected[:, 0] == pytest.approx(expected)


@given(tables_of(3, 4, most=1))
def test_one_stratum_agrees_with_scipys_two_way_table(tables):
    ours, theirs, total = Stratified(tables), stats.chi2_contingency(tables[0]), tables.sum()
    assert ours.statistic == pytest.approx(theirs.statistic * (total - 1) / total, abs=1e-6)
    assert (ours.degrees_of_freedom, ours.enough) == (theirs.dof, theirs.expected_freq.min() >= 5)


@pytest.mark.parametrize(
    "tables",
    [
        np.zeros((3, 3, 2)),
        [[[1, 0], [0, 0]], [[0, 0], [0, 1]]],
        [[[30, 0], [9, 0]], [[0, 9], [0, 30]]],
        [[[40, 10], [8, 2]], [[2, 8], [10, 40]]],
    ],
)
def test_a_gap_between_strata_is_no_gap_within_them(tables):
    test = Stratified(np.array(tables))
    assert (test.statistic, test.p) == pytest.approx((0, 1), abs=1e-6)


def test_the_smallest_share_decides_how_many_are_enough():
    assert [chi_square([total, 0, 0], [3, 1, 2]).enough for total in (29, 30)] == [False, True]


@pytest.mark.parametrize(("throws", "significant"), [(14, False), (15, True)])
def test_nothing_is_claimed_below_15_throws(throws, significant):
    assert find_habits([Round(ROCK, ROCK)] * throws).gestures.is_significant(SIGNIFICANCE) is significant


def test_a_cycler_has_even_shares_and_is_still_caught():
    habits = find_habits([Round(gesture, ROCK) for gesture in GESTURES * 10])
    assert habits.gestures.p == 1
    assert habits.steps.counts == {"stay": 0, "up": 29, "down": 0}
    assert habits.steps.is_significant(SIGNIFICANCE)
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
    assert 25 < sum(habits.clearest is not None for habits in players) < 70


def test_net_wins_end_on_the_lifetime_figure_when_old_rounds_are_gone():
    assert net_wins([Outcome.WIN, Outcome.TIE, Outcome.LOSS], final=7) == [7, 8, 8, 7]
