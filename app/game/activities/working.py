"""Working out chi-square by hand: a student's answer, and what chance alone would have given."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

import numpy as np

from app.game.statistics import ChiSquare, Pearson, TwoWay
from app.game.text import bare

TRIES = 3
CHANCE_CLASSES = 200

_NUMBER = re.compile(r"(?:.*=)?\+?(\d{0,7})(?:[.,٫،。](\d{0,20}))?\.?")


def read_number(typed: str) -> float | None:
    """A number in any script's digits, with a point or a comma before its decimals."""
    found = _NUMBER.fullmatch(bare(unicodedata.normalize("NFKC", typed)).replace("= ", "="))
    return float(f"{found[1]}.{found[2] or ''}") if found and (found[1] or found[2]) else None


def is_right(answer: float, test: Pearson) -> bool:
    return abs(answer - test.statistic) <= max(0.05, 0.02 * test.statistic) + 1e-9


def by_chance(test: Pearson) -> tuple[float, ...]:
    """The statistics of classes of this size that throw by chance. They are the same each time."""
    rows = test.rows if isinstance(test, TwoWay) else [[count for count, _ in test.cells]]
    shares = [expected / (sum(rows[0]) or 1) for _, expected in test.cells[: len(rows[0])]]
    return _simulated(tuple(map(sum, rows)), tuple(shares))


@lru_cache(maxsize=256)
def _simulated(totals: tuple[int, ...], shares: tuple[Fraction, ...]) -> tuple[float, ...]:
    drawn = np.random.default_rng(0).multinomial(
        totals, np.array(shares, float), (CHANCE_CLASSES, len(totals))
    )
    if len(totals) > 1:
        return tuple(TwoWay(rows).statistic for rows in drawn.tolist())
    return tuple(
        ChiSquare(dict(enumerate(row)), dict(enumerate(shares))).statistic for (row,) in drawn.tolist()
    )
