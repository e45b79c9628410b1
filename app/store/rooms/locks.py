"""Who waits for whom in a room.

A throw shares the room with other throws. It locks its own table and then, if it finishes a round, the
activity. Every other change has the room to itself. All of that comes after the session's lock, always in
this order.

None of it is needed on SQLite, where a POST holds the one write lock from start to finish.
"""

import zlib

from flask import current_app
from sqlalchemy import Integer, bindparam, func, select

from app.store.database.transaction import db

_ROOMS = 0x525053  # keeps our advisory locks apart from other programs'
_key = bindparam("key", type_=Integer)
# The room's locks. Unlike a row's, they queue fairly, so a stream of throws cannot keep the host waiting.
_SHARE = select(func.pg_advisory_xact_lock_shared(_ROOMS, _key))
_LOCK = select(func.pg_advisory_xact_lock(_ROOMS, _key))


def needed() -> bool:
    return bool(current_app.extensions["database"].name != "sqlite")


def share_room(code: str) -> None:
    if needed():
        db().execute(_SHARE, {"key": _number(code)})


def lock_room(code: str) -> None:
    if needed():
        db().execute(_LOCK, {"key": _number(code)})


def _number(code: str) -> int:
    return zlib.crc32(code.encode()) - 2**31
