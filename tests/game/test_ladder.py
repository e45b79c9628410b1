from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from app.game.computer import Opponent
from app.game.ladder import CLEARED_BY
from app.game.rules import Gesture
from app.game.tries import Try, luck


def test_luck_agrees_with_counting_round_by_round():
    ways = Counter({0: 1})
    for _ in range(20):
        ways = sum((Counter({net + step: n for net, n in ways.items()}) for step in (-1, 0, 1)), Counter())
    for score in range(-20, 21):
        assert luck(score) == Fraction(sum(n for net, n in ways.items() if net >= score), 3**20)
    assert float(luck(CLEARED_BY)) == pytest.approx(0.066, abs=0.0005)


def test_only_the_favourite_itself_is_marked_as_the_habit():
    rng = Random(1)
    try_ = Try.start(rng, Opponent.FAVOURITE)
    while not try_.match.over:
        try_ = try_.play(rng, Gesture.ROCK)
    assert try_.by_habit() == [round.them is try_.sealed.draw[0] for round in try_.match.recent]
    assert set(try_.by_habit()) == {True, False}
