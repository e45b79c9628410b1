"""Activities in which people throw: they sit at tables, and a round is played once all there have thrown."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from app.game.activities.base import Activity, Changes, RecordLine, Throws, Update
from app.game.match import Match
from app.game.table import Meeting, Table


@dataclass(frozen=True, kw_only=True)
class AtTables(Activity):
    throws: Throws = Throws.CHOSEN

    @property
    def match(self) -> Match:
        """What each player's rounds at a table add up to, before the first."""
        return Match(rules=self.rules)

    def throws_at(self, table: Table) -> Throws:
        """The kind of throw that this table's coming round takes. It is never `BOTH`."""
        return self.throws

    @abstractmethod
    def finish_round(self, table: Table, rng: Random) -> Changes[Self]:
        """Play the round, once everyone at this table has thrown."""

    def forfeit(self, table: Table, absent: Collection[int], rng: Random) -> Changes[Self]:
        """Go on without these players, all at this table, for whom nobody will wait any longer."""
        return Changes(self)

    def depart(self, seat: int, table: Table | None, rng: Random) -> Changes[Self]:
        return self.forfeit(table, [seat], rng) if table and self.is_playing(table) else Changes(self)

    def forfeit_awaited(self, tables: Iterable[Table], absent: Collection[int], rng: Random) -> Changes[Self]:
        changes = Changes(self)
        for table in tables:
            if self.is_playing(table) and (late := [seat for seat in table.awaited if seat in absent]):
                changes = changes.then(changes.activity.forfeit(table, late, rng))
        return changes


def reveal(table: Table, match: Match, meetings: Sequence[Meeting] = ()) -> Update:
    """Play the round. Unless told who meets whom, every throw meets all the others."""
    meetings = meetings or [range(len(table.chairs))]
    thrown = [chair.throw and chair.throw.gesture for chair in table.chairs]
    table = table.reveal(match, meetings)
    record = []
    for meeting in meetings:
        different = len({thrown[side] for side in meeting})
        people = [(side, seat) for side in meeting if (seat := table.chairs[side].seat)]
        for side, seat in people:
            chair, counted = table.chairs[side], side == people[0][0]
            last = chair.recent[-1]
            record.append(
                RecordLine(
                    chair.score.total, side, seat, last.outcome, last.partner, last, counted, different
                )
            )
    return Update(table, tuple(record))
