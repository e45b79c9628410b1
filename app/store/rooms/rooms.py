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
    hosted: bool  # by the player who looked it up


_hosted = rooms.c.id.in_(select(hosts.c.room_id).where(hosts.c.player == bindparam("viewer")))
_columns = [_hosted if field.name == "hosted" else rooms.c[field.name] for field in fields(Room)]
_unexpired = rooms.c.expires_at > bindparam("now")
_this_room = (rooms.c.code == bindparam("wanted")) & _unexpired
_FIND = select(*_columns).where(_this_room)
_LOCK = (
    update(rooms)
    .where(_this_room)
    .values(expires_at=bindparam("renewed"), version=rooms.c.version + 1)
    .returning(*_columns)
)
_seat_version = select(seats.c.version).where(seats.c.id == bindparam("seat")).scalar_subquery()
_COUNTERS = select(rooms.c.version, rooms.c.phase, rooms.c.progress, _seat_version).where(
    rooms.c.id == bindparam("room"), _unexpired
)


def create(title: str, host: str, generated_names: bool, rng: Random) -> str:
    """Return the new room's code."""
    room_id, code = secrets.token_hex(8), new_code(rng, ROOM_CODE_LENGTH)
    while db().scalar(select(rooms.c.id).where(rooms.c.code == code)):
        code = new_code(rng, ROOM_CODE_LENGTH)
    row = {
        "id": room_id,
        "code": code,
        "title": title,
        "host_key": secrets.token_urlsafe(16),
        "locked": False,
        "generated_names": generated_names,
        "version": 0,
        "phase": 0,
        "progress": 0,
        "expires_at": clock.in_days(IDLE_DAYS),
    }
    db().execute(insert(rooms), row)
    add_host(room_id, host)
    return code


def find(code: str, viewer: str | None, *, lock: bool) -> Room | None:
    """Locking holds the room until the request ends, and counts as activity."""
    values = {"wanted": code, "viewer": viewer, "now": clock.now(), "renewed": clock.in_days(IDLE_DAYS)}
    row = db().execute(_LOCK if lock else _FIND, values).first()
    return Room(*row) if row else None


def of_player(player: str) -> list[Room]:
    """The rooms that they host or have a seat in, last used first."""
    hosted = select(hosts.c.room_id).where(hosts.c.player == player)
    joined = select(seats.c.room_id).where(seats.c.player == player, ~seats.c.removed)
    theirs = select(*_columns).where(rooms.c.id.in_(union(hosted, joined)), _unexpired)
    found = db().execute(theirs.order_by(rooms.c.expires_at.desc()), {"viewer": player, "now": clock.now()})
    return [Room(*row) for row in found]


def counters(room_id: str, seat_id: int) -> tuple[int, int, int, int] | None:
    """The room's version, phase and progress, and the seat's version."""
    row = db().execute(_COUNTERS, {"room": room_id, "seat": seat_id, "now": clock.now()}).first()
    return (row[0], row[1], row[2], row[3] or 0) if row else None


def add_host(room_id: str, player: str) -> None:
    db().execute(insert(hosts), {"room_id": room_id, "player": player})


def host_key(room: Room) -> str:
    """Kept out of Room, so that no page can show it by accident."""
    return str(db().scalar(select(rooms.c.host_key).where(rooms.c.id == room.id)))


def change_phase(room_id: str, **settings: bool) -> None:
    db().execute(update(rooms).where(rooms.c.id == room_id).values(phase=rooms.c.phase + 1, **settings))


def note_progress(room_id: str) -> None:
    db().execute(update(rooms).where(rooms.c.id == room_id).values(progress=rooms.c.progress + 1))


def remove(room: Room) -> None:
    db().execute(delete(rooms).where(rooms.c.id == room.id))
