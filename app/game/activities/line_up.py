"""A line-up puts any number of players in order. Each table splits by score until everyone has a place."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from app.game.activities.at_tables import AtTables, reveal
from app.game.activities.base import Changes, RecordLine, Update
from app.game.rules import Outcome
from app.game.table import Chair, Table


@dataclass(frozen=True, kw_only=True)
class LineUp(AtTables):
    """An activity that ranks its players. A table plays for one place per chair, from its `place` down."""

    kind = "line-up"
    runs_from_phones = True

    order: tuple[int | None, ...] = ()  # from first to last; None is still being played for

    def place_of(self, seat: int) -> int | None:
        return self.order.index(seat) + 1 if seat in self.order else None

    def start(self, seats: Sequence[int], rng: Random) -> Changes[Self]:
        everyone = Table(tuple(map(Chair, seats)), place=1)
        return Changes(replace(self, order=(None,) * len(seats)), (Update(everyone),))

    def finish_round(self, table: Table, rng: Random) -> Changes[Self]:
        update = reveal(table, self.match)
        by_score: dict[int, list[Chair]] = {}
        for chair in update.table.chairs:
            by_score.setdefault(chair.recent[-1].net, []).append(chair)
        if len(by_score) == 1:
            return Changes(self, (update,))
        return self._split(update, [by_score[score] for score in sorted(by_score, reverse=True)])

    def forfeit(self, table: Table, absent: Collection[int], rng: Random) -> Changes[Self]:
        """Put the absent last at their table, in an order drawn by lot. The others' throws stand.

        It is the absent who move to a new table, since a copy of a big one for each who leaves would add up.
        """
        by_lot = tuple(rng.sample(sorted(absent), len(absent)))
        staying = replace(table, chairs=tuple(chair for chair in table.chairs if chair.seat not in absent))
        gone = replace(
            table,
            chairs=tuple(chair for chair in table.chairs if chair.seat in absent),
            place=table.place + len(staying.chairs),
            forfeited=by_lot,
            id=None if staying.chairs else table.id,
        )
        record = tuple(
            RecordLine(table.rounds_played + 1, side, seat, Outcome.LOSS, None)
            for side, seat in enumerate(gone.seats)
        )
        one_by_one = [[gone.chair_of(seat)] for seat in by_lot]
        changes = self._split(Update(gone, record, same_round=True), one_by_one)
        return changes.then(changes.activity._carry_on(staying, rng)) if staying.chairs else changes

    def _carry_on(self, table: Table, rng: Random) -> Changes[Self]:
        if len(table.chairs) == 1:
            return self._split(Update(table), [list(table.chairs)])
        return self.finish_round(table, rng) if table.ready else Changes(self, (Update(table),))

    def _split(self, update: Update, groups: list[list[Chair]]) -> Changes[Self]:
        """Close the table. A group of one has its place, and a larger one plays on at a table of its own."""
        order, place = list(self.order), update.table.place
        updates = [replace(update, table=replace(update.table, open=False))]
        for group in groups:
            if len(group) == 1:
                order[place - 1] = group[0].seat
            else:
                chairs = tuple(replace(chair, recent=chair.recent[-1:]) for chair in group)
                updates.append(Update(Table(chairs, place, shown=update.table.shown)))
            place += len(group)
        after = replace(self, order=tuple(order), ended=None not in order)
        return Changes(after, tuple(updates), progress=after.order != self.order)
