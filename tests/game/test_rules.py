from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game.rules import CLASSIC, GESTURES, LIZARD_SPOCK, Rules, judge

worths = st.tuples(*[st.integers(1, 9)] * 3)


def test_who_beats_whom_among_five():
    listed = (
        "rock>scissors rock>lizard paper>rock paper>spock scissors>paper "
        "scissors>lizard lizard>paper lizard>spock spock>rock spock>scissors"
    ).split()
    assert [f"{winner}>{loser}" for winner, loser in LIZARD_SPOCK.victories] == listed
    outcomes = Counter(judge(*pair) for pair in product(LIZARD_SPOCK.gestures, repeat=2))
    assert outcomes == {"win": 10, "loss": 10, "tie": 5}
    assert len(CLASSIC.victories) == 3


@pytest.mark.parametrize(
    ("worth", "shares"), [((1, 1, 1), "1/3 1/3 1/3"), ((2, 1, 1), "1/4 1/2 1/4"), ((1, 2, 3), "1/2 1/6 1/3")]
)
def test_the_worked_shares_and_draws_by_them(worth, shares):
    rules, rng = Rules(worth=worth), Random(1)
    assert list(rules.shares.values()) == list(map(Fraction, shares.split()))
    drawn = Counter(rules.draw(rng) for _ in range(6000))
    assert all(abs(drawn[gesture] / 6000 - share) < 0.02 for gesture, share in rules.shares.items())


@given(worths)
def test_no_gesture_gains_points_against_the_shares(worth):
    rules = Rules(worth=worth)
    for you in GESTURES:
        assert sum(share * rules.points(you, them) for them, share in rules.shares.items()) == 0
