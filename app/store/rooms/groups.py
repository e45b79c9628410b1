"""The groups in which a player has a seat, as "Play a friend" lists them."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import Select, bindparam, func, select

from app.game.activities import Activity
from app.game.table import Table
from app.store import clock
from app.store.database import schema
from app.store.database.transaction import db
from app.store.rooms import activities, rooms
from app.store.rooms.rooms import Room

MOST_LISTED = 10

_room, _seat, _activity, _table = schema.rooms, schema.seats, schema.activities, schema.room_tables
_other = _activity.alias()
_latest_number = select(func.max(_other.c.number)).where(_other.c.room_id == _room.c.id).scalar_subquery()
_OF_PLAYER: Select[*tuple[Any, ...]] = (
    select(*rooms.COLUMNS, _seat.c.id, _table.c.state, *activities.COLUMNS)
    .select_from(_seat)
    .join(_room, _room.c.id == _seat.c.room_id)
    .outerjoin(_activity, (_activity.c.room_id == _room.c.id) & (_activity.c.number == _latest_number))
    .outerjoin(_table, (_table.c.id == _seat.c.table_id) & (_table.c.activity_id == _activity.c.id))
    .where(_seat.c.player == bindparam("viewer"), ~_seat.c.removed, ~_seat.c.vacated)
    .where(_room.c.is_group, rooms.UNEXPIRED)
    .order_by(_room.c.expires_at.desc(), _seat.c.id.desc())
    .limit(MOST_LISTED)
)


@dataclass(frozen=True, slots=True)
class SeatInGroup:
    room: Room
    seat: int
    table: Table | None  # where it last sat in the latest activity
    latest: Activity | None

    @property
    def idle_days(self) -> int:
        return timedelta(seconds=max(0, clock.in_days(rooms.IDLE_DAYS) - self.room.expires_at)).days

    @property
    def is_awaited(self) -> bool:
        if self.latest is None or self.table is None:
            return False
        return self.latest.is_playing(self.table) and self.seat in self.table.awaited


def of_player(player: str) -> list[SeatInGroup]:
    """The player's seats in the groups that were last used, latest first."""
    found = []
    for row in db().execute(_OF_PLAYER, {"viewer": player, "now": clock.now()}):
        room, (seat, table, *latest) = Room(*row[: len(rooms.COLUMNS)]), row[len(rooms.COLUMNS) :]
        found.append(SeatInGroup(room, seat, table, activities.if_readable(*latest) if latest[0] else None))
    return found
