"""A room and its hosts."""

import secrets
from dataclasses import dataclass, fields
from random import Random

from sqlalchemy import bindparam, delete, insert, select, union, update

from app.game.codes import ROOM_CODE_LENGTH, new_code
from app.store import clock
from app.store.tables import hosts, rooms, seats
from app.store.transaction import db

IDLE_DAYS = 180


@dataclass(frozen=True, slots=True)
class Room:
    id: str
    code: str
    title: str
    locked: bool
    generated_names: bool
    version: int
    phase: int
    progress: int


_columns = [rooms.c[field.name] for field in fields(Room)]
_unexpired = rooms.c.expires_at > bindparam("now")
_this_room = (rooms.c.code == bindparam("wanted")) & _unexpired
_FIND = select(*_columns).where(_this_room)
_LOCK = (
    update(rooms)
    .where(_this_room)
    .values(expires_at=bindparam("renewed"), version=rooms.c.version + 1)
    .returning(*_columns)
)
_IS_HOST = select(hosts.c.player).where(
    hosts.c.room_id == bindparam("room"), hosts.c.player == bindparam("player")
)
_seat_version = select(seats.c.version).where(seats.c.id == bindparam("seat")).scalar_subquery()
_COUNTERS = select(rooms.c.version, rooms.c.phase, rooms.c.progress, _seat_version).where(
    rooms.c.id == bindparam("room"), _unexpired
)


def create(title: str, host: str, generated_names: bool, rng: Random) -> Room:
    code = new_code(rng, ROOM_CODE_LENGTH)
    while db().scalar(select(rooms.c.id).where(rooms.c.code == code)):
        code = new_code(rng, ROOM_CODE_LENGTH)
    room = Room(secrets.token_hex(8), code, title, False, generated_names, version=0, phase=0, progress=0)
    row = {column.name: getattr(room, column.name) for column in _columns}
    db().execute(
        insert(rooms), row | {"host_key": secrets.token_urlsafe(16), "expires_at": clock.in_days(IDLE_DAYS)}
    )
    add_host(room, host)
    return room


def find(code: str, *, lock: bool) -> Room | None:
    """Locking holds the room until the request ends, and counts as activity."""
    values = {"wanted": code, "now": clock.now(), "renewed": clock.in_days(IDLE_DAYS)}
    row = db().execute(_LOCK if lock else _FIND, values).first()
    return Room(*row) if row else None


def of_player(player: str) -> list[tuple[Room, bool]]:
    """The player's rooms, last used first, and whether they host each."""
    hosted = select(hosts.c.room_id).where(hosts.c.player == player)
    joined = select(seats.c.room_id).where(seats.c.player == player, ~seats.c.removed)
    theirs = select(rooms.c.id.in_(hosted), *_columns).where(
        rooms.c.id.in_(union(hosted, joined)), _unexpired
    )
    found = db().execute(theirs.order_by(rooms.c.expires_at.desc()), {"now": clock.now()})
    return [(Room(*row), hosting) for hosting, *row in found]


def counters(room_id: str, seat_id: int) -> tuple[int, int, int, int] | None:
    """The room's version, phase and progress, and the seat's version."""
    row = db().execute(_COUNTERS, {"room": room_id, "seat": seat_id, "now": clock.now()}).first()
    return (row[0], row[1], row[2], row[3] or 0) if row else None


def is_host(room: Room, player: str) -> bool:
    return db().scalar(_IS_HOST, {"room": room.id, "player": player}) is not None


def add_host(room: Room, player: str) -> None:
    if not is_host(room, player):
        db().execute(insert(hosts), {"room_id": room.id, "player": player})


def host_key(room: Room) -> str:
    """Kept out of Room, so that no page can show it by accident."""
    return str(db().scalar(select(rooms.c.host_key).where(rooms.c.id == room.id)))


def change_phase(room_id: str, **settings: bool) -> None:
    db().execute(update(rooms).where(rooms.c.id == room_id).values(phase=rooms.c.phase + 1, **settings))


def note_progress(room_id: str) -> None:
    db().execute(update(rooms).where(rooms.c.id == room_id).values(progress=rooms.c.progress + 1))


def remove(room: Room) -> None:
    db().execute(delete(rooms).where(rooms.c.id == room.id))
