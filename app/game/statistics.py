"""Counting throws, and asking whether the counts are more than chance."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Generic, TypeVar

from app.game.match import Round
from app.game.rules import GESTURES, Gesture

Kind = TypeVar("Kind")

# The smallest count that a cell may expect. With fewer, chi-square's p is too rough to trust.
LEAST_EXPECTED = 5


class Step(StrEnum):
    """The move from one gesture to the next. Up is to the gesture that beats it."""

    STAY = "stay"
    UP = "up"
    DOWN = "down"


STEPS = tuple(Step)


def step_between(earlier: Round | None, later: Round) -> Step | None:
    if earlier is None or earlier.chosen is None or later.chosen is None:
        return None
    return step_from(earlier.chosen, later.chosen)


def step_from(earlier: Gesture, later: Gesture) -> Step:
    return STEPS[(GESTURES.index(later) - GESTURES.index(earlier)) % 3]


def count_of(kinds: Iterable[Kind], seen: Sequence[Kind | None]) -> dict[Kind, int]:
    return {kind: seen.count(kind) for kind in kinds}


def equal_shares(kinds: Iterable[Kind]) -> dict[Kind, Fraction]:
    listed = list(kinds)
    return {kind: Fraction(1, len(listed)) for kind in listed}


class ChanceTest(ABC):
    """Pearson's chi-square test: how far are the counts from those that chance would give?"""

    @property
    @abstractmethod
    def cells(self) -> list[tuple[int, Fraction]]:
        """Each count, with what was expected of it."""

    @property
    @abstractmethod
    def degrees_of_freedom(self) -> int: ...

    @property
    def enough(self) -> bool:
        return all(expected >= LEAST_EXPECTED for _, expected in self.cells)

    @property
    def statistic(self) -> float:
        return float(sum((count - expected) ** 2 / expected for count, expected in self.cells if expected))

    @property
    def p(self) -> float:
        """How often chance alone gives a statistic this large."""
        half = self.statistic / 2
        if half == 0:
            return 1.0
        # One degree of freedom has a formula of its own, and every two more add a term.
        odd = self.degrees_of_freedom % 2
        powers = [degrees / 2 for degrees in range(odd, self.degrees_of_freedom, 2)]
        terms = [math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers]
        return (math.erfc(math.sqrt(half)) if odd else 0.0) + sum(terms)

    def is_significant(self, level: float) -> bool:
        return self.enough and self.p < level


@dataclass(frozen=True)
class ChiSquare(ChanceTest, Generic[Kind]):
    """A test of counts against the shares expected of them, which are equal unless given."""

    counts: Mapping[Kind, int]
    shares: Mapping[Kind, Fraction] | None = None

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def cells(self) -> list[tuple[int, Fraction]]:
        shares = self.shares or equal_shares(self.counts)
        return [(count, self.total * shares[kind]) for kind, count in self.counts.items()]

    @property
    def degrees_of_freedom(self) -> int:
        return len(self.counts) - 1

    @property
    def needed(self) -> int:
        """The smallest total that is `enough`."""
        return math.ceil(LEAST_EXPECTED / min((self.shares or equal_shares(self.counts)).values()))

    @property
    def commonest(self) -> Kind:
        return max(self.counts, key=self.counts.__getitem__)

    @property
    def rarest(self) -> Kind:
        return min(self.counts, key=self.counts.__getitem__)


@dataclass(frozen=True)
class TwoWay(ChanceTest):
    """A test of rows of counts against each other: by chance, every row would be shared out alike."""

    rows: Sequence[Sequence[int]]

    @property
    def total(self) -> int:
        return sum(map(sum, self.rows))

    @property
    def cells(self) -> list[tuple[int, Fraction]]:
        shares = [Fraction(sum(column), self.total or 1) for column in zip(*self.rows, strict=True)]
        return [
            (count, sum(row) * share) for row in self.rows for count, share in zip(row, shares, strict=True)
        ]

    @property
    def degrees_of_freedom(self) -> int:
        rows, columns = sum(map(any, self.rows)), sum(map(any, zip(*self.rows, strict=True)))
        return (rows - 1) * (columns - 1) if self.total else 0
