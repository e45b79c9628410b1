"""The geometry of a line chart. The drawing is in `templates/macros/charts.html`."""

from collections.abc import Sequence
from dataclasses import dataclass

Point = tuple[int, float]

DRAWN_POINTS = 200
LISTED_POINTS = 20


@dataclass(frozen=True)
class LineChart:
    """Positions are percentages from the top left."""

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
