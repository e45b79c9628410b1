"""A league's standings and results, with the names that pages give its bots."""

from dataclasses import dataclass
from functools import cached_property

from app.game.activities import League
from app.game.activities.league import Entrant
from app.game.league.scores import Scores, Standing
from app.store.leagues import leagues
from app.store.leagues.leagues import Begun
from app.web.language.labels import opponent_name
from app.web.rooms.names import Names


@dataclass(frozen=True, slots=True)
class Row:
    side: int
    entrant: Entrant
    name: str
    place: int
    net: int
    bar: float  # its score as a share of the largest, from -1 to 1


@dataclass(frozen=True)
class Standings:
    begun: Begun
    scores: Scores
    names: Names

    @classmethod
    def of(cls, begun: Begun, names: Names | None = None) -> "Standings":
        return cls(
            begun, leagues.scores(begun), names or Names.of(each.seat for each in begun.league.entrants)
        )

    @property
    def league(self) -> League:
        return self.begun.league

    @cached_property
    def rows(self) -> list[Row]:
        largest = max(abs(each.net) for each in self._ranked) or 1
        return [
            Row(side, self.league.entrants[side], self.name(side), place, net, net / largest)
            for side, place, net in self._ranked
        ]

    @cached_property
    def champions(self) -> list[str]:
        seats = self.league.champions(self._ranked) if self.league.ended and self.begun.played else []
        return [name for seat in seats if (name := self.names.champion(seat))]

    def row_of(self, side: int | None) -> Row | None:
        return next((row for row in self.rows if row.side == side), None)

    def results_of(self, side: int) -> list[tuple[Row, int | None]]:
        """The side's score against each row, which is None against itself. It is secret until the end."""
        assert self.league.ended
        nets = self.scores.against(side)
        return [(row, nets.get(row.side)) for row in self.rows]

    def name(self, side: int) -> str:
        entrant = self.league.entrants[side]
        return opponent_name(entrant.house) if entrant.house else self.names(entrant.seat)

    @cached_property
    def _ranked(self) -> list[Standing]:
        return self.scores.standings()
