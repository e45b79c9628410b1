"""A room and its hosts."""

import secrets
from random import Random
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, union, update

from app.game.codes import ROOM_CODE_LENGTH, new_code
from app.store import clock
from app.store.database.schema import hosts, rooms, seats
from app.store.database.transaction import db

IDLE_DAYS = 400  # so that it is there for next year's class
PRETEND_IDLE_DAYS = 7


class Room(NamedTuple):
    id: str
    code: str
    title: str
    locked: bool
    generated_names: bool
    is_group: bool  # run from its players' phones, with no projector
    pretend: bool  # it has a class of simulated students, for trying things out
    paused: bool  # the projector holds still
    showing: str  # what the host has put on the projector, if not the first thing
    language: str  # its creator's, which its link's preview speaks
    version: int
    phase: int
    progress: int
    expires_at: int
    hosted: bool  # by the player who looked it up


_hosted = select(hosts).where(hosts.c.room_id == rooms.c.id, hosts.c.player == bindparam("viewer")).exists()
COLUMNS = [_hosted if name == "hosted" else rooms.c[name] for name in Room._fields]
UNEXPIRED = rooms.c.expires_at > bindparam("now")


def create(
    title: str,
    host: str,
    rng: Random,
    language: str,
    *,
    generated_names: bool = False,
    is_group: bool = False,
    pretend: bool = False,
) -> str:
    """Make a room, and return its code."""
    room_id, code = secrets.token_hex(8), new_code(rng, ROOM_CODE_LENGTH)
    while db().scalar(select(rooms.c.id).where(rooms.c.code == code)):
        code = new_code(rng, ROOM_CODE_LENGTH)
    row = {
        "id": room_id,
        "code": code,
        "title": title,
        "host_key": _new_key(),
        "locked": False,
        "generated_names": generated_names,
        "is_group": is_group,
        "pretend": pretend,
        "language": language,
        "moved_at": clock.now(),
        "version": 0,
        "phase": 0,
        "progress": 0,
        "expires_at": _expiry(pretend),
    }
    db().execute(insert(rooms), row)
    add_host(room_id, host)
    return code


def of_player(player: str) -> list[Room]:
    """The rooms that they host or have a seat in, last used first."""
    hosted = select(hosts.c.room_id).where(hosts.c.player == player)
    joined = select(seats.c.room_id).where(seats.c.player == player, ~seats.c.removed, ~seats.c.vacated)
    theirs = select(*COLUMNS).where(rooms.c.id.in_(union(hosted, joined)), UNEXPIRED)
    found = db().execute(theirs.order_by(rooms.c.expires_at.desc()), {"viewer": player, "now": clock.now()})
    return [Room(*row) for row in found]


def renew(room: Room, *, within: int = 0) -> None:
    """Put off its expiry, unless that was done within so many seconds."""
    renewed = _expiry(room.pretend)
    if renewed - room.expires_at > within:
        change(room, expires_at=renewed)


def note_move(room: Room) -> None:
    """Note that a group has just moved on. Other rooms have a host to judge who is absent."""
    if room.is_group:
        change(room, moved_at=clock.now())


def seconds_still(room: Room) -> int:
    moved_at: int = db().execute(select(rooms.c.moved_at).where(rooms.c.id == room.id)).scalar_one()
    return clock.now() - moved_at


def change(room: Room, **columns: object) -> None:
    db().execute(update(rooms).where(rooms.c.id == room.id).values(**columns))


def reset_projector(room_id: str) -> None:
    db().execute(update(rooms).where(rooms.c.id == room_id).values(paused=False, showing=""))


def add_host(room_id: str, player: str) -> None:
    db().execute(insert(hosts), {"room_id": room_id, "player": player})


def host_key(room: Room) -> str:
    # Kept out of Room, so that no page can show it by accident.
    return str(db().scalar(select(rooms.c.host_key).where(rooms.c.id == room.id)))


def replace_host_key(room: Room, only_host: str) -> None:
    change(room, host_key=_new_key())
    db().execute(delete(hosts).where(hosts.c.room_id == room.id, hosts.c.player != only_host))


def remove(room: Room) -> None:
    db().execute(delete(rooms).where(rooms.c.id == room.id))


def _expiry(pretend: bool) -> int:
    return clock.in_days(PRETEND_IDLE_DAYS if pretend else IDLE_DAYS)


def _new_key() -> str:
    return secrets.token_urlsafe(16)
