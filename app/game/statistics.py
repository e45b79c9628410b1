"""Counting throws, and asking whether the counts are more than chance."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from app.game.match import Round
from app.game.rules import GESTURES, Gesture

Kind = TypeVar("Kind")
Floats = NDArray[np.float64]

# The smallest count that a cell may expect. With fewer, chi-square's p is too rough to trust.
LEAST_EXPECTED = 5
# A variance this small, beside the largest, is only a rounding error.
_NEGLIGIBLE = 1e-10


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


def chance_of(statistic: float, degrees_of_freedom: int) -> float:
    half = statistic / 2
    if half == 0:
        return 1.0
    # One degree of freedom has a formula of its own, and every two more add a term.
    odd = degrees_of_freedom % 2
    powers = [degrees / 2 for degrees in range(odd, degrees_of_freedom, 2)]
    terms = [math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers]
    return (math.erfc(math.sqrt(half)) if odd else 0.0) + sum(terms)


@cache
def mark(level: float, degrees_of_freedom: int) -> float:
    """The statistic that chance passes only this often, to the thousandth."""
    return (
        bisect_left(range(100_000), True, key=lambda n: chance_of(n / 1000, degrees_of_freedom) < level)
        / 1000
    )


class ChanceTest(ABC):
    """A test whose statistic, by chance alone, follows the chi-square distribution."""

    @property
    @abstractmethod
    def statistic(self) -> float: ...

    @property
    @abstractmethod
    def degrees_of_freedom(self) -> int: ...

    @property
    @abstractmethod
    def enough(self) -> bool:
        """Whether there is enough to go on."""

    @property
    def p(self) -> float:
        """How often chance alone gives a statistic this large."""
        return chance_of(self.statistic, self.degrees_of_freedom)

    def is_significant(self, level: float) -> bool:
        return self.enough and self.p < level


class Pearson(ChanceTest):
    """The textbook chi-square test: how far are the counts from those that chance would give?"""

    @property
    @abstractmethod
    def cells(self) -> list[tuple[int, Fraction]]:
        """Each count, with what was expected of it."""

    @cached_property
    def enough(self) -> bool:
        return all(expected >= LEAST_EXPECTED for _, expected in self.cells)

    @cached_property
    def statistic(self) -> float:
        return float(sum((count - expected) ** 2 / expected for count, expected in self.cells if expected))


@dataclass(frozen=True)
class ChiSquare(Pearson, Generic[Kind]):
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

    def gaps_of(self, part: Mapping[Any, int]) -> list[float]:
        """How far a part of the counts is from its expected shares. The last kind follows from the rest."""
        shares, total = self.shares or equal_shares(self.counts), sum(part.values())
        return [float(part.get(kind, 0) - total * share) for kind, share in shares.items()][:-1]


@dataclass(frozen=True)
class TwoWay(Pearson):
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

    def gaps_of(self, part: ArrayLike) -> list[float]:
        """What a part of the counts adds to the gaps from those expected, less the last row and column."""
        return Stratified(np.array([self.rows], dtype=float)).gaps_of(np.asarray(part)[None])


@dataclass(frozen=True, eq=False)
class Stratified(ChanceTest):
    """The general Cochran-Mantel-Haenszel test: by chance, rows are shared out alike within each table.

    The tables may differ from each other in any way, which would mislead a test of their sum.
    """

    tables: Floats  # counts by table, row and column

    @classmethod
    def pooling(cls, parts: Sequence[ArrayLike], shape: tuple[int, int, int]) -> Self:
        return cls(sum(map(np.asarray, parts), np.zeros(shape)))

    @cached_property
    def expected(self) -> Floats:
        """What chance would put in each row and column, over all the tables."""
        rows, columns = self._shares
        return np.asarray(np.einsum("t,tr,tc->rc", self._totals, rows, columns))

    @cached_property
    def enough(self) -> bool:
        return bool(self.expected.round(9).min() >= LEAST_EXPECTED)

    @cached_property
    def statistic(self) -> float:
        return _distance(np.array(self.gaps_of(self.tables)), self._variance)

    @cached_property
    def degrees_of_freedom(self) -> int:
        return int(np.linalg.matrix_rank(self._variance, rtol=_NEGLIGIBLE, hermitian=True))

    def gaps_of(self, part: ArrayLike) -> list[float]:
        """What a part of the counts adds to the gaps from `expected`, less the last row and column."""
        rows, columns = (np.eye(shares.shape[1]) - shares[:, None] for shares in self._shares)
        gaps = np.einsum("trc,tri,tcj->ij", np.asarray(part), rows, columns)
        return list(map(float, gaps[:-1, :-1].flat))

    @cached_property
    def _totals(self) -> Floats:
        return np.asarray(self.tables.sum(axis=(1, 2)))

    @cached_property
    def _shares(self) -> tuple[Floats, Floats]:
        """Each table's shares by row, and by column."""
        totals = np.maximum(self._totals, 1)[:, None]
        return self.tables.sum(axis=2) / totals, self.tables.sum(axis=1) / totals

    @cached_property
    def _variance(self) -> Floats:
        """How the gaps vary by chance, with the totals of every row and column as they are."""

        def spread(shares: Floats) -> Floats:
            return np.asarray(np.diag(shares) - np.outer(shares, shares))[:-1, :-1]

        return np.asarray(
            sum(
                total**2 / max(total - 1, 1) * np.kron(spread(rows), spread(columns))
                for total, rows, columns in zip(self._totals, *self._shares, strict=True)
            )
        )


@dataclass(frozen=True)
class ByStudent(ChanceTest):
    """A test of whether students' own gaps from chance point the same way.

    It measures their sum by how much they vary, so no student adds more than 1 to the statistic.
    """

    gaps: Sequence[Sequence[float]]  # each student's, from the `gaps_of` a test of all their counts
    degrees: int  # that test's

    @property
    def degrees_of_freedom(self) -> int:
        return self.degrees

    @property
    def enough(self) -> bool:
        return bool(self.gaps and self.degrees)

    def could_pass(self, level: float) -> bool:
        """Whether there is a student to spare. With none, it passes only if all are exactly alike."""
        return len(self.gaps) >= mark(level, self.degrees) + 1

    @cached_property
    def statistic(self) -> float:
        gaps = np.array(self.gaps)
        return _distance(gaps.sum(axis=0), gaps.T @ gaps) if self.enough else 0.0


def _distance(gaps: Floats, variance: Floats) -> float:
    """The gaps' squared length in standard deviations, less any direction in which they cannot vary."""
    return max(0.0, float(gaps @ np.linalg.pinv(variance, rtol=_NEGLIGIBLE, hermitian=True) @ gaps))
