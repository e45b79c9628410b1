"""The tables of an activity, a row each, and the record of their rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from sqlalchemy import Text, bindparam, func, insert, select, type_coerce, update

from app.game.activities.base import RecordLine
from app.game.match import Throw
from app.game.rules import Gesture, Outcome
from app.game.table import Table
from app.store import clock
from app.store.database.documents import Document
from app.store.database.schema import room_rounds, room_tables, seats
from app.store.database.transaction import db, execute_for_each
from app.store.rooms import locks

_DOCUMENT = Document(Table)
COLUMNS = room_tables.c["id", "state", "memory"]
_this_table = room_tables.c.id == bindparam("table")
_of_activity = room_tables.c.activity_id == bindparam("activity")
_BY_ID = select(*COLUMNS).where(_this_table, _of_activity)
_OF_SEAT = (
    select(*COLUMNS)
    .join(seats, seats.c.table_id == room_tables.c.id)
    .where(_of_activity, seats.c.id == bindparam("seat"))
)
_LOCK = select(*COLUMNS).where(_this_table).with_for_update(key_share=True)
_undecoded = type_coerce(room_tables.c.state, Text)
_OF_ACTIVITY = select(room_tables.c.id, _undecoded).where(_of_activity).order_by(room_tables.c.id)
_ADD = insert(room_tables).returning(room_tables.c.id, sort_by_parameter_order=True)
_SAVE = update(room_tables).where(_this_table)
_RECORD = insert(room_rounds)
_CHOSEN = (
    select(room_rounds.c.gesture, room_rounds.c.randomised, func.count())
    .join(room_tables)
    .where(room_rounds.c.table_id.in_([bindparam("table"), bindparam("previous")]), _of_activity)
    .where(room_rounds.c.seat_id == bindparam("seat"))
    .group_by(room_rounds.c.gesture, room_rounds.c.randomised)
)
_OUTCOMES = (
    select(room_rounds.c.outcome, room_rounds.c.randomised, func.count())
    .where(room_rounds.c.table_id == bindparam("table"), room_rounds.c.seat_id == bindparam("seat"))
    .group_by(room_rounds.c.outcome, room_rounds.c.randomised)
)
_LAST_PLAYED_AT = (
    select(func.max(room_rounds.c.table_id))
    .join_from(room_rounds, room_tables)
    .where(_of_activity, room_rounds.c.seat_id == bindparam("seat"), room_rounds.c.gesture.is_not(None))
)


def from_row(id: int, state: Table, memory: bytes | None) -> Table:
    return replace(state, id=id, memory=memory)


def by_id(table_id: int, activity_id: int) -> Table | None:
    row = db().execute(_BY_ID, {"table": table_id, "activity": activity_id}).first()
    return from_row(*row) if row else None


def of_seat(seat_id: int, activity_id: int) -> Table | None:
    row = db().execute(_OF_SEAT, {"seat": seat_id, "activity": activity_id}).first()
    return from_row(*row) if row else None


def of_activity(activity_id: int) -> list[Table]:
    """The activity's tables, oldest first, without the learner's memories, which only a throw needs."""
    return [_decoded(*row) for row in db().execute(_OF_ACTIVITY, {"activity": activity_id})]


def by_seat(activity_id: int) -> dict[int, Table]:
    """Each player's latest table."""
    return {seat: table for table in of_activity(activity_id) for seat in table.seats}


def lock(table: Table) -> Table:
    """The table as it stands once no other throw can change it."""
    return from_row(*db().execute(_LOCK, {"table": table.id}).one()) if locks.needed() else table


def add(activity_id: int, tables: Sequence[Table]) -> list[int]:
    rows = [{"activity_id": activity_id, **_columns(table)} for table in tables]
    return list(db().scalars(_ADD, rows)) if rows else []


def save(*tables: Table) -> None:
    execute_for_each(_SAVE, [{"table": table.id, **_columns(table)} for table in tables])


def forget_memories(activity_id: int) -> None:
    remembering = update(room_tables).where(_of_activity, room_tables.c.memory.is_not(None))
    db().execute(remembering.values(memory=None), {"activity": activity_id})


def record(lines: Iterable[tuple[int, RecordLine]], *, made_up: bool) -> None:
    """Add these lines, each with its table's id."""
    when = {"played_at": clock.now(), "made_up": made_up}
    execute_for_each(_RECORD, [_record_row(*each) | when for each in lines])


def _record_row(table_id: int, line: RecordLine) -> dict[str, object]:
    return {
        "table_id": table_id,
        "number": line.number,
        "side": line.side,
        "seat_id": line.seat,
        "partner_id": line.partner,
        "gesture": line.result and line.result.gesture,
        "opponent_gesture": line.result and line.result.against,
        "outcome": line.outcome,
        "randomised": bool(line.result and line.result.randomised),
        "counted": line.counted,
        "gestures": line.gestures,
    }


def thrown(
    activity_id: int, seat_id: int, table: Table, previous_id: int | None
) -> dict[tuple[Gesture, bool], int]:
    """How often a player threw each gesture at their last two tables, by whether it was drawn at random."""
    where = {"activity": activity_id, "seat": seat_id, "table": table.id, "previous": previous_id}
    return {(Gesture(gesture), random): count for gesture, random, count in db().execute(_CHOSEN, where)}


def outcomes(table: Table, seat_id: int) -> dict[tuple[Outcome, bool], int]:
    """How a player's rounds at this table came out, by whether their throw was drawn at random."""
    found = db().execute(_OUTCOMES, {"table": table.id, "seat": seat_id})
    return {(Outcome(outcome), random): count for outcome, random, count in found}


def has_made_up(table: Table, seat_id: int) -> bool:
    own = (room_rounds.c.table_id == table.id) & (room_rounds.c.seat_id == seat_id)
    return (
        db().execute(select(room_rounds.c.number).where(own, room_rounds.c.made_up).limit(1)).first()
        is not None
    )


def latest_throw(activity_id: int, seat_id: int) -> tuple[Throw | None, int]:
    """A player's latest throw in the activity, and how many tables they have moved on since."""
    played_at = db().scalar(_LAST_PLAYED_AT, {"activity": activity_id, "seat": seat_id})
    theirs = [table for table in of_activity(activity_id) if seat_id in table.seats]
    for moves, table in enumerate(reversed(theirs)):
        chair = table.chair_of(seat_id)
        if chair.hidden or table.id == played_at:
            return chair.latest_throw, moves
    return None, 0


@lru_cache(maxsize=1024)  # the projector reads them all again and again, and few have changed
def _decoded(id: int, state: str) -> Table:
    return from_row(id, _DOCUMENT.loads(state), None)


def _columns(table: Table) -> dict[str, object]:
    return {"state": replace(table, id=None, memory=None), "memory": table.memory}
