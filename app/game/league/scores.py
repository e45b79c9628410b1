"""Who meets whom, how each match stands, and the standings that follow from that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Self

from app.game.bot_match import NET
from app.game.league.letters import Exchange


class Standing(NamedTuple):
    side: int
    place: int
    net: int


@dataclass(frozen=True, slots=True)
class Scores:
    """Each side has its matches in a secret order of its own, which its letters and its `nets` follow."""

    opponents: tuple[tuple[int, ...], ...]
    nets: tuple[tuple[int, ...], ...]  # wins minus losses

    @classmethod
    def draw(cls, sides: int, rng: Random) -> Self:
        others = [[other for other in range(sides) if other != side] for side in range(sides)]
        opponents = tuple(tuple(rng.sample(each, len(each))) for each in others)
        return cls(opponents, ((0,) * (sides - 1),) * sides)

    def after(self, round: Sequence[Exchange]) -> Self:
        nets = (
            tuple(
                [
                    net + NET[pair]
                    for net, pair in zip(own, zip(mine.upper(), theirs, strict=True), strict=True)
                ]
            )
            for own, (mine, theirs) in zip(self.nets, round, strict=True)
        )
        return replace(self, nets=tuple(nets))

    def against(self, side: int) -> dict[int, int]:
        """A side's score in each of its matches, by the opponent."""
        return dict(zip(self.opponents[side], self.nets[side], strict=True))

    def standings(self) -> list[Standing]:
        """Everyone, best first. Equal scores share a place."""
        totals = [sum(own) for own in self.nets]
        best_first = sorted(totals, reverse=True)
        standings = [Standing(side, best_first.index(net) + 1, net) for side, net in enumerate(totals)]
        return sorted(standings, key=lambda standing: standing.place)
