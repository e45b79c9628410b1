from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from app.game.habits import SIGNIFICANCE, find_habits, net_wins
from app.game.match import Round
from app.game.rules import GESTURES, Outcome
from app.game.statistics import ChiSquare, TwoWay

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
