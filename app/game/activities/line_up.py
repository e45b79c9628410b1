"""A line-up puts any number of players in order. Each table splits by score until everyone has a place."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from app.game.activities.base import Activity, Changes, RecordLine, Update, reveal
from app.game.rules import Outcome
from app.game.table import Chair, Table


@dataclass(frozen=True, kw_only=True)
class LineUp(Activity):
    """An activity that ranks its players. A table plays for one place per chair, from its `place` down."""

    kind = "line-up"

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
        return self._split(update, [by_score[score] for score in sorted(by_score, reverse=True)], rng)

    def depart(self, seat: int, table: Table | None, rng: Random) -> Changes[Self]:
        return self.forfeit(table, [seat], rng) if table and self.is_playing(table) else Changes(self)

    def forfeit(self, table: Table, absent: Collection[int], rng: Random) -> Changes[Self]:
        """Put the absent last at their table, in an order drawn by lot. The others' throws stand."""
        by_lot = rng.sample(sorted(absent), len(absent))
        record = tuple(
            RecordLine(table.rounds_played + 1, side, seat, Outcome.LOSS, None)
            for side, seat in enumerate(table.seats)
            if seat in absent
        )
        staying = [chair for chair in table.chairs if chair.seat not in absent]
        groups = [staying, *([table.chair_of(seat)] for seat in by_lot)]
        conceded = Update(replace(table, forfeited=tuple(by_lot)), record, same_round=True)
        return self._split(conceded, [group for group in groups if group], rng)

    def _split(self, update: Update, groups: list[list[Chair]], rng: Random) -> Changes[Self]:
        """Close the table. A group of one has its place, and a larger one plays on at a table of its own."""
        order, place, tables = list(self.order), update.table.place, []
        for group in groups:
            if len(group) == 1:
                order[place - 1] = group[0].seat
            else:
                chairs = tuple(replace(chair, recent=chair.recent[-1:]) for chair in group)
                tables.append(Table(chairs, place, shown=update.table.shown))
            place += len(group)
        changes = Changes(
            replace(self, order=tuple(order), ended=None not in order),
            (replace(update, table=replace(update.table, open=False)),),
            progress=tuple(order) != self.order,
        )
        for table in tables:
            if table.ready:
                changes = changes.then(changes.activity.finish_round(table, rng))
            else:
                changes = changes.then(Changes(changes.activity, (Update(table, (), update.same_round),)))
        return changes
