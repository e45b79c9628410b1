"""The working of a chi-square test: its table, and a dot for each of many classes that throw by chance."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import SupportsFloat

from app.game.activities import working
from app.game.activities.findings import LEVEL
from app.game.rules import Outcome
from app.game.statistics import ChiSquare, Pearson, mark
from app.web.charts import Figures
from app.web.language import _, number, percent, sentences
from app.web.rooms.kinds.experiment import charts

# The plot has so many columns, each so many dots wide. A dot is DOT units across.
COLUMNS, DOTS_ACROSS, DOT = 20, 4, 5


@dataclass(frozen=True)
class DotPlot:
    dots: str  # an SVG path
    height: int
    top: int  # the statistic at its right edge. Anything larger is drawn there
    mark_x: float
    own_x: float
    width: int = COLUMNS * DOTS_ACROSS * DOT


@dataclass(frozen=True)
class Working:
    figures: Figures
    plot: DotPlot
    own: str  # the label of the statistic's line
    mark: str
    about_dots: str


def of(test: Pearson, *, is_own: bool = False) -> Working | None:
    if not all(expected for _count, expected in test.cells):
        return None
    rows = [
        [label, number(count), _figure(expected), _figure((count - expected) ** 2 / expected)]
        for label, (count, expected) in zip(_labels(test), test.cells, strict=True)
    ]
    limit, statistics = mark(LEVEL, test.degrees_of_freedom), working.by_chance(test)
    values = {"many": sum(each >= test.statistic - 1e-9 for each in statistics), "all": len(statistics)}
    if is_own:
        about = _(
            "Each dot is a player who throws by chance. Dots that reach yours: %(many)s of %(all)s.", **values
        )
    else:
        about = _(
            "Each dot is a class of this size that throws by chance. "
            "Dots that reach this class: %(many)s of %(all)s.",
            **values,
        )
    note = sentences(
        _("Degrees of freedom: %(degrees)s.", degrees=test.degrees_of_freedom),
        _("The %(level)s mark is %(mark)s.", level=percent(LEVEL), mark=_figure(limit)),
    )
    return Working(
        Figures(_headings(), [*rows, [_("χ², the sum"), "", "", _figure(test.statistic)]], note),
        _plot(statistics, limit, test.statistic),
        own=_("You") if is_own else _("The class"),
        mark=percent(LEVEL),
        about_dots=about,
    )


def counts_alone(test: Pearson) -> Figures:
    labels = _labels(test)
    return Figures(
        ["", _headings()[1]],
        [[labels[at], number(count)] for at, (count, _expected) in enumerate(test.cells)],
    )


def blank(test: Pearson) -> Figures:
    note = _(
        "For each row, square the gap between observed and expected, and divide by expected. "
        "Then add them up."
    )
    return Figures(_headings(), [[label, "", "", ""] for label in (*_labels(test), _("χ², the sum"))], note)


def _headings() -> list[str]:
    # Translators: The columns of a chi-square table. A contribution is one row's part of the sum.
    return ["", _("Observed"), _("Expected"), _("Contribution")]


def _labels(test: Pearson) -> list[str]:
    if isinstance(test, ChiSquare):
        return list(map(charts.label, test.counts))
    return [f"{half} · {charts.label(outcome)}" for half in (_("Chosen"), _("Random")) for outcome in Outcome]


def _figure(value: SupportsFloat) -> str:
    return number(float(value), "#,##0.00")


@lru_cache(maxsize=256)
def _plot(statistics: tuple[float, ...], limit: float, own: float) -> DotPlot:
    top = 5 * math.ceil(limit / 2)
    stacks = Counter(min(int(COLUMNS * each / top), COLUMNS - 1) for each in statistics)
    height, width = DOT * max(16, math.ceil(max(stacks.values()) / DOTS_ACROSS)), COLUMNS * DOTS_ACROSS * DOT
    places = [
        (DOTS_ACROSS * column + at % DOTS_ACROSS, at // DOTS_ACROSS)
        for column, count in stacks.items()
        for at in range(count)
    ]
    dots = "".join(f"M{DOT * (x + 0.5):g} {height - DOT * (y + 0.5):g}h0" for x, y in places)
    return DotPlot(dots, height, top, round(width * limit / top, 1), round(width * min(own / top, 1), 1))
