"""A league that is played several times over: its mean scores, and how far chance may have moved them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import pi, sqrt, tan
from statistics import fmean, stdev

import numpy as np

from app.game.league.scores import Scores

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Repeats:
    each: tuple[Scores, ...]

    @cached_property
    def total(self) -> Scores:
        """All the repeats added up, which ranks the sides as their means do."""
        sides = range(len(self.each[0].opponents))
        opponents = tuple(tuple(other for other in sides if other != side) for side in sides)
        return Scores(opponents, tuple(self._added_up(side, opponents[side]) for side in sides))

    def score(self, side: int) -> float:
        return fmean(self._scores(side))

    def against(self, side: int) -> dict[int, float]:
        """A side's mean score in its matches, by the opponent."""
        return {other: net / len(self.each) for other, net in self.total.against(side).items()}

    def margin(self, side: int) -> float | None:
        """How far the 95% interval reaches on either side of the score. A single repeat gives none."""
        return _margin(self._scores(side)) if len(self.each) > 1 else None

    def too_close(self, one: int, other: int) -> bool:
        """Whether the 95% interval of the gap between two sides includes 0.

        The gap is taken within each repeat, so what lifts both alike, as a dropout does, does not blur it.
        """
        gaps = [first - second for first, second in zip(self._scores(one), self._scores(other), strict=True)]
        return len(gaps) > 1 and abs(fmean(gaps)) <= _margin(gaps)

    def _scores(self, side: int) -> list[int]:
        return [sum(scores.nets[side]) for scores in self.each]

    def _added_up(self, side: int, opponents: Sequence[int]) -> tuple[int, ...]:
        repeats = [scores.against(side) for scores in self.each]
        return tuple(sum(nets[other] for nets in repeats) for other in opponents)


def _margin(sample: Sequence[int]) -> float:
    return _students_t(len(sample) - 1) * stdev(sample) / sqrt(len(sample))


@cache
def _students_t(freedom: int) -> float:
    # Written as sqrt(freedom) * tan(angle), t has a density in proportion to cos(angle) ** (freedom - 1).
    edges = np.linspace(0, pi / 2, 10_001)
    area = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return sqrt(freedom) * tan(np.interp(CONFIDENCE * area[-1], area, edges[1:]))
