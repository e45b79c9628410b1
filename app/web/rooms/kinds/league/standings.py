"""A league's standings and results, with the names that pages give its bots."""

from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from app.game.activities import League
from app.game.activities.league import Entrant
from app.game.league.scores import Scores, Standing
from app.game.nicknames import told_apart
from app.store.league import leagues
from app.store.league.leagues import LeagueState
from app.web.language.labels import opponent_name
from app.web.rooms.names import Names


@dataclass(frozen=True, slots=True)
class StandingsRow:
    side: int
    entrant: Entrant
    name: str
    place: int | None  # there are none before the first round
    net: int
    bar: float  # its score as a share of the largest, from -1 to 1
    out: int | None  # the round in which its program dropped out


@dataclass(frozen=True)
class Standings:
    state: LeagueState
    scores: Scores
    names: Names

    @classmethod
    def of(cls, state: LeagueState, names: Names | None = None) -> "Standings":
        return cls(
            state, leagues.scores(state), names or Names.of(each.seat for each in state.league.entrants)
        )

    @property
    def league(self) -> League:
        return self.state.league

    @cached_property
    def rows(self) -> list[StandingsRow]:
        largest = max(abs(each.net) for each in self._ranked) or 1
        return [
            StandingsRow(
                side=side,
                entrant=self.league.entrants[side],
                name=self.by_side[side],
                place=place if self.state.played else None,
                net=net,
                bar=net / largest,
                out=self.state.clocks.out.get(side),
            )
            for side, place, net in self._ranked
        ]

    @cached_property
    def champions(self) -> list[str]:
        if not (self.league.ended and self.state.played):
            return []
        removed = [seat.id for seat in self.names.seats.values() if seat.removed]
        return [self.names(seat) for seat in self.league.champions(self._ranked, removed)]

    @cached_property
    def by_side(self) -> list[str]:
        """Each side's name. One that is taken already, as by a student called Spike, gets a number."""
        entrants = self.league.entrants
        names = [opponent_name(each.house) if each.house else self.names(each.seat) for each in entrants]
        plain = [Markup(name).striptags() for name in names]
        numbers = [apart.removeprefix(own) for own, apart in zip(plain, told_apart(plain), strict=True)]
        return [name + number for name, number in zip(names, numbers, strict=True)]

    def row_of(self, side: int | None) -> StandingsRow | None:
        return next((row for row in self.rows if row.side == side), None)

    def results_of(self, side: int) -> list[tuple[StandingsRow, int | None]]:
        """The side's score against each row, which is None against itself. It is secret until the end."""
        assert self.league.ended
        nets = self.scores.against(side)
        return [(row, nets.get(row.side)) for row in self.rows]

    @cached_property
    def _ranked(self) -> list[Standing]:
        return self.scores.standings()
