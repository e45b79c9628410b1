"""A room as one player finds it, in one query."""

from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from app.game.activities import Activity
from app.game.table import Table
from app.store import clock
from app.store.database import schema
from app.store.database.transaction import db
from app.store.rooms import activities, rooms, seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat


class Visit(NamedTuple):
    room: Room
    latest: StoredActivity[Activity] | None
    seat: Seat | None  # the player's, or else the last that they had
    table: Table | None  # where that seat last sat in the latest activity

    @property
    def own_seat(self) -> Seat | None:
        return self.seat if self.seat and self.seat.present else None

    @property
    def is_playing(self) -> bool:
        return (
            self.latest is not None and self.table is not None and self.latest.activity.is_playing(self.table)
        )


_room, _seat, _activity, _table = schema.rooms, schema.seats, schema.activities, schema.room_tables
_other_seat, _other_activity = _seat.alias(), _activity.alias()
_players_seat = (
    select(_other_seat.c.id)
    .where(_other_seat.c.room_id == _room.c.id, _other_seat.c.player == bindparam("viewer"))
    .order_by(_other_seat.c.removed | _other_seat.c.vacated, _other_seat.c.id.desc())
    .limit(1)
)
_latest_activity = (
    select(_other_activity.c.id)
    .where(_other_activity.c.room_id == _room.c.id)
    .order_by(_other_activity.c.number.desc())
    .limit(1)
)
_PARTS: list[list[Any]] = [rooms.COLUMNS, [*activities.COLUMNS], seats.COLUMNS, [*tables.COLUMNS]]
_SLICES = [slice(*ends) for ends in pairwise(accumulate(map(len, _PARTS), initial=0))]
_FIND = (
    select(*(column for part in _PARTS for column in part))
    .select_from(_room)
    .outerjoin(_activity, _activity.c.id == _latest_activity.scalar_subquery())
    .outerjoin(_seat, _seat.c.id == _players_seat.scalar_subquery())
    .outerjoin(_table, (_table.c.id == _seat.c.table_id) & (_table.c.activity_id == _activity.c.id))
    .where(_room.c.code == bindparam("code"), rooms.UNEXPIRED)
)


def find(code: str, viewer: str | None) -> Visit | None:
    row = db().execute(_FIND, {"code": code, "viewer": viewer, "now": clock.now()}).first()
    if row is None:
        return None
    room, latest, seat, table = (row[part] for part in _SLICES)
    return Visit(
        Room(*room),
        activities.from_row(*latest) if latest[0] else None,
        Seat(*seat) if seat[0] else None,
        tables.from_row(*table) if table[0] else None,
    )
