"""A knockout: each match starts as soon as both of its players are known."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Self

from app.game.activities.at_tables import AtTables, reveal
from app.game.activities.base import Changes, RecordLine, Update
from app.game.activities.bracket import Bracket
from app.game.formats import FORMATS
from app.game.match import Match
from app.game.rules import Outcome
from app.game.table import Chair, Table

FORMAT = "first-to-2"


@dataclass(frozen=True, kw_only=True)
class Knockout(AtTables):
    kind = "knockout"

    bracket: Bracket = field(default=Bracket(()))
    gone: frozenset[int] = frozenset()  # they lose their next match unplayed

    @property
    def match(self) -> Match:
        return FORMATS[FORMAT].new_match(self.rules)

    def start(self, seats: Sequence[int], rng: Random) -> Changes[Self]:
        bracket = Bracket.draw(seats, rng)
        opened = tuple(Update(_new_table(place, pair)) for place, pair in bracket.ready().items())
        return Changes(replace(self, bracket=bracket), opened)

    def finish_round(self, table: Table, rng: Random) -> Changes[Self]:
        update = reveal(table, self.match)
        verdict = update.table.chairs[0].told_as(self.match).verdict
        if verdict is None:
            return Changes(self, (update,))
        return self._advance(update, table.seats[0 if verdict is Outcome.WIN else 1], rng)

    def admit(self, seat: int, table: Table | None, rng: Random) -> Changes[Self]:
        return Changes(replace(self, gone=self.gone - {seat}))

    def depart(self, seat: int, table: Table | None, rng: Random) -> Changes[Self]:
        without = replace(self, gone=self.gone | {seat})
        return without.forfeit(table, [seat], rng) if table and self.is_playing(table) else Changes(without)

    def forfeit(self, table: Table, absent: Collection[int], rng: Random) -> Changes[Self]:
        """Make the absent player lose. If both are absent, a coin toss decides which."""
        loser = rng.choice(sorted(absent))
        first, second = table.seats
        record = tuple(
            RecordLine(
                table.rounds_played + 1, side, seat, Outcome.LOSS if seat == loser else Outcome.WIN, other
            )
            for side, (seat, other) in enumerate([(first, second), (second, first)])
        )
        conceded = replace(table, forfeited=(loser,), coin_toss=len(absent) == 2)
        return self._advance(Update(conceded, record), second if loser == first else first, rng)

    def _advance(self, update: Update, winner: int, rng: Random) -> Changes[Self]:
        place = update.table.place
        bracket = self.bracket.advance(place, winner)
        after = replace(self, bracket=bracket, ended=bracket.champion is not None)
        decided = Changes(after, (replace(update, table=replace(update.table, open=False)),), progress=True)
        pair = None if after.ended else bracket.contenders(place // 2)
        if pair is None:
            return decided
        table = _new_table(place // 2, pair)
        if walked_away := self.gone.intersection(pair):
            return decided.then(after.forfeit(table, walked_away, rng))
        return decided.then(Changes(after, (Update(table),)))


def _new_table(place: int, pair: tuple[int, int]) -> Table:
    return Table(tuple(map(Chair, pair)), place)
