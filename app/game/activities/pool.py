"""A class's finished rounds, pooled. With running counts, a throw costs the same in any size of room."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from app.game.statistics import Kind

CURVE_POINTS = 64


@dataclass(frozen=True)
class Pool:
    # Each key is a few words, from the general to the particular: "chosen rock", "after win stay".
    counts: dict[str, int] = field(default_factory=dict)
    curve: tuple[tuple[int, int], ...] = ()  # rounds so far, and how many of them were of the traced kind

    @property
    def rounds(self) -> int:
        return self.counts.get("rounds", 0)

    def of(self, heading: str, kinds: Iterable[Kind]) -> dict[Kind, int]:
        return {kind: self.counts.get(f"{heading} {kind}", 0) for kind in kinds}

    def trace(self, traced: str) -> list[tuple[int, float]]:
        """The percentage of rounds that were of this kind, as the rounds piled up."""
        points = dict(self.curve) | {self.rounds: self.counts.get(traced, 0)}
        return [(rounds, 100 * hits / rounds) for rounds, hits in points.items() if rounds]

    def after(self, seen: Iterable[str], traced: str) -> "Pool":
        counts = Counter(self.counts)
        counts.update(seen)
        points = (*self.curve, (counts["rounds"], counts[traced]))
        return Pool(dict(counts), _thinned(points))


def _thinned(points: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
    """A few evenly spaced points. The gap between them doubles whenever the rounds outgrow it."""
    rounds = points[-1][0]
    gap = 1
    while gap * CURVE_POINTS < rounds:
        gap *= 2
    first_in_each_gap: dict[int, tuple[int, int]] = {}
    for point in points:
        first_in_each_gap.setdefault(point[0] // gap, point)
    return tuple(first_in_each_gap.values())
