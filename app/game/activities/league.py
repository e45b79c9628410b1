"""A league of bots, as a room's activity: who is in it. It has no tables, and `app/game/league/` plays it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Self

from app.game.activities.base import Activity, Changes
from app.game.computer import RIVALS, Opponent
from app.game.league.scores import Standing
from app.game.table import Table

FEWEST_ROUNDS, DEFAULT_ROUNDS, MOST_ROUNDS = 20, 200, 1000
MOST_ENTRIES = 100
# The most that entries times rounds may come to.
MOST_ENTRY_ROUNDS = 40_000
# They always play: with nobody to exploit, skill would show nothing.
HOUSE = (*RIVALS, Opponent.RANDOM)


class Kind(StrEnum):
    BUILT = "built"
    PROGRAM = "program"
    HOUSE = "house"


@dataclass(frozen=True, slots=True)
class Entrant:
    kind: Kind
    seat: int | None = None  # its owner's, or else
    house: Opponent | None = None


@dataclass(frozen=True, kw_only=True)
class League(Activity):
    """An activity in two steps: its entries are open from its start, and then the host begins it."""

    kind = "league"

    rounds: int = DEFAULT_ROUNDS
    entrants: tuple[Entrant, ...] = ()  # by side, once it has begun
    withdrawn: tuple[int, ...] = ()  # the sides of programs whose owners were forfeited, or have gone

    @property
    def has_begun(self) -> bool:
        return bool(self.entrants)

    @property
    def is_open(self) -> bool:
        return not self.has_begun and not self.ended

    @property
    def programs(self) -> dict[int, int]:
        """Each program's side, by its owner's seat."""
        sides = enumerate(self.entrants)
        return {each.seat: side for side, each in sides if each.seat and each.kind is Kind.PROGRAM}

    def side_of(self, seat: int) -> int | None:
        return next((side for side, each in enumerate(self.entrants) if each.seat == seat), None)

    def champions(self, standings: Sequence[Standing], removed: Collection[int] = ()) -> list[int]:
        """The seats of the best who are not the house, and have not been removed."""
        seats = [(each.place, self.entrants[each.side].seat) for each in standings]
        people = [(place, seat) for place, seat in seats if seat and seat not in removed]
        return [seat for place, seat in people if place == people[0][0]]

    def refusal(self, players: int) -> None:
        return None

    def start(self, seats: Sequence[int], rng: Random) -> Changes[Self]:
        return Changes(self)

    def begin(self, entries: Iterable[Entrant]) -> Self:
        return replace(self, entrants=(*entries, *(Entrant(Kind.HOUSE, house=each) for each in HOUSE)))

    def with_built_bots(self, sides: Collection[int]) -> Self:
        """The league in which any program among these sides never threw, and has given way to a built bot."""
        entrants = list(self.entrants)
        for seat, side in self.programs.items():
            if side in sides:
                entrants[side] = Entrant(Kind.BUILT, seat)
        return replace(self, entrants=tuple(entrants))

    def depart(self, seat: int, table: Table | None, rng: Random) -> Changes[Self]:
        return self.forfeit_awaited((), [seat], rng)

    def forfeit_awaited(self, tables: Iterable[Table], absent: Collection[int], rng: Random) -> Changes[Self]:
        """Have these players' programs forfeit the rest. A built bot keeps nobody waiting, and plays on."""
        sides = {side for seat, side in self.programs.items() if seat in absent} - set(self.withdrawn)
        if self.ended or not sides:
            return Changes(self)
        return Changes(replace(self, withdrawn=(*self.withdrawn, *sorted(sides))), progress=True)


def most_rounds(entries: int) -> int:
    return min(MOST_ROUNDS, MOST_ENTRY_ROUNDS // entries)
