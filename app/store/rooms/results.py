"""Reading every recorded round of an activity."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, func, select

from app.game.activities.record import Played, Record
from app.game.match import Score
from app.game.rules import Gesture, Outcome
from app.store.database.schema import room_rounds, room_tables
from app.store.database.transaction import db

# How many tables are read at a time. Each has 2,400 record lines at the most.
TABLES_AT_ONCE = 5

Line = Row[Any]

_TABLES = (
    select(room_tables.c.id)
    .where(room_tables.c.activity_id == bindparam("activity"))
    .order_by(room_tables.c.id)
)
_ROUNDS = (
    select(room_rounds)
    .where(room_rounds.c.table_id.in_(bindparam("tables", expanding=True)))
    .order_by(*room_rounds.primary_key)
)
_PLAYED = (
    select(room_rounds.c.seat_id, *(room_rounds.c[name] for name in Played._fields))
    .join(room_tables)
    .where(room_tables.c.activity_id == bindparam("activity"), room_rounds.c.gesture.is_not(None))
    .order_by(room_rounds.c.table_id, room_rounds.c.number)
)
_round, _threw = room_rounds.c, room_rounds.c.gesture.is_not(None)
_TOTALS = (
    select(
        _round.seat_id,
        *(func.count().filter(_threw, _round.outcome == outcome) for outcome in Outcome),
        func.count().filter(~_threw, _round.outcome == Outcome.LOSS),
        func.max(_round.played_at),
        func.count().filter(_round.made_up),
    )
    .join(room_tables)
    .where(room_tables.c.activity_id == bindparam("activity"))
    .group_by(_round.seat_id)
)


class Totals(NamedTuple):
    """One player's part in an activity."""

    rounds: int = 0  # that they threw in
    score: Score = Score()
    forfeits: int = 0
    last_at: int | None = None
    made_up: bool = False
    place: int | None = None


def totals(activity_id: int) -> dict[int, Totals]:
    rows: Any = db().execute(_TOTALS, {"activity": activity_id})
    return {
        seat: Totals(wins + losses + ties, Score(wins, losses, ties), forfeits, last_at, made_up > 0)
        for seat, wins, losses, ties, forfeits, last_at, made_up in rows
    }


def record(activity_id: int) -> Record:
    by_seat = defaultdict(list)
    for seat_id, *columns in db().execute(_PLAYED, {"activity": activity_id}):
        by_seat[seat_id].append(_played(*columns))
    return by_seat


def table_ids(activity_id: int) -> list[int]:
    """The activity's tables, oldest first."""
    return list(db().scalars(_TABLES, {"activity": activity_id}))


def lines_by_table(ids: Sequence[int]) -> Iterator[list[Line]]:
    """Each of these tables' record lines, read a few tables at a time so that play goes on meanwhile."""
    for first in range(0, len(ids), TABLES_AT_ONCE):
        batch: dict[int, list[Line]] = {table_id: [] for table_id in ids[first : first + TABLES_AT_ONCE]}
        for line in db().execute(_ROUNDS, {"tables": list(batch)}).all():
            batch[line.table_id].append(line)
        yield from batch.values()


@cache  # a hall's 150,000 lines are a few dozen values, over and over
def _played(gesture: str, outcome: str, randomised: bool, counted: bool, gestures: int) -> Played:
    return Played(Gesture(gesture), Outcome(outcome), randomised, counted, gestures)
