"""What charts show, and where. The drawing is in `templates/macros/charts.html`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from markupsafe import Markup

from app.game.statistics import ChanceTest, Kind, equal_shares
from app.web.language import _, number, percent, rounded_share

Point = tuple[int, float]

DRAWN_POINTS = 200
LISTED_POINTS = 20
SMALLEST_P = 0.0001


@dataclass(frozen=True)
class Bar:
    kind: str  # picks its colour
    label: str
    count: int
    percentage: str
    share: float
    expected: float | None


@dataclass(frozen=True)
class BarChart:
    caption: str
    bars: list[Bar]
    hook: str | None  # its `data-chart`

    def without_lines(self) -> "BarChart":
        return replace(self, bars=[replace(bar, expected=None) for bar in self.bars])


@dataclass(frozen=True)
class Figures:
    """A table. Each row begins with its own heading."""

    headings: list[str]
    rows: list[list[str]]
    note: str = ""


def bar_chart(
    caption: str,
    counts: Mapping[Kind, int],
    label: Callable[[Kind], str],
    shares: Mapping[Kind, Fraction] | None = None,
    hook: str | None = None,
) -> BarChart:
    """Each count's share of the total, against the share expected of it: an equal one, unless given."""
    total, expected = sum(counts.values()), shares or equal_shares(counts)
    decimals = 0 if _whole_percents_will_do(list(counts.values())) else 1
    bars = [
        Bar(
            kind=str(kind),
            label=label(kind),
            count=count,
            percentage=percent(count, total, decimals),
            share=count / (total or 1),
            expected=float(expected[kind]),
        )
        for kind, count in counts.items()
    ]
    return BarChart(caption, bars, hook)


def _whole_percents_will_do(counts: list[int]) -> bool:
    """Whether whole percents add up to 100, and round no count down to nothing."""
    shares = [rounded_share(count, sum(counts)) for count in counts if count]
    return sum(shares) == 1 and all(shares)


def evidence(test: ChanceTest) -> Markup:
    figures = {"statistic": number(test.statistic, "0.00"), "p": _rounded(test.p)}
    if test.p < SMALLEST_P:
        # Translators: Where decimals have commas, put a semicolon between the two figures.
        return _formula(_("χ² = %(statistic)s, p < %(p)s", **figures))
    # Translators: Where decimals have commas, put a semicolon between the two figures.
    return _formula(_("χ² = %(statistic)s, p = %(p)s", **figures))


def p_value(test: ChanceTest) -> Markup:
    return _formula(f"p {'<' if test.p < SMALLEST_P else '='} {_rounded(test.p)}")


def _rounded(p: float) -> str:
    """Two digits of p, or four where two would not show on which side of 5% it lies."""
    return number(max(p, SMALLEST_P), "@###" if round(p, 3) == 0.05 else "@#")


def _formula(text: str) -> Markup:
    return Markup('<span class="evidence" dir="ltr">%s</span>') % text


@dataclass(frozen=True)
class LineChart:
    """A line, ready to draw. Positions are percentages from the top left."""

    line: str
    reference_y: float
    low: float
    high: float
    listed: list[Point]


def line_chart(points: Sequence[Point], reference: float, margin: float) -> LineChart:
    """Fit the points, and at least `margin` either side of the reference line."""
    values = [value for _, value in points]
    low, high = min(*values, reference - margin), max(*values, reference + margin)
    first, span = points[0][0], max(points[-1][0] - points[0][0], 1)

    def height(value: float) -> float:
        return round(100 * (high - value) / (high - low), 1)

    line = " ".join(f"{100 * (x - first) / span:.1f},{height(y)}" for x, y in _thinned(points, DRAWN_POINTS))
    return LineChart(line, height(reference), low, high, _thinned(points, LISTED_POINTS))


def _thinned(points: Sequence[Point], most: int) -> list[Point]:
    stride = -(-len(points) // most)
    return [*points[:-1:stride], points[-1]]
