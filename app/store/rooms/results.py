"""Every recorded round of an activity, read a little at a time so that play goes on meanwhile."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row, bindparam, select

from app.store.schema import room_rounds, room_tables
from app.store.transaction import db

# How many tables are read at a time. Each has 2,400 record lines at the most.
TABLES_AT_ONCE = 10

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


def lines(activity_id: int) -> Iterator[tuple[int, Row[Any]]]:
    """Each record line, after the number of its table."""
    ids = db().scalars(_TABLES, {"activity": activity_id}).all()
    numbers = {table_id: number for number, table_id in enumerate(ids, 1)}
    for first in range(0, len(ids), TABLES_AT_ONCE):
        for line in db().execute(_ROUNDS, {"tables": ids[first : first + TABLES_AT_ONCE]}).all():
            yield numbers[line.table_id], line
