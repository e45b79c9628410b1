"""The one place where the counters rise that tell open pages to redraw. `app/store/news.py` reads them.

A seat's `turn` is raised here too. Every form that plays carries it, so raising it outdates those forms.
"""

from sqlalchemy import bindparam, case, update

from app.store.precompiled import Write
from app.store.schema import rooms, seats
from app.store.transaction import db

_this_room = update(rooms).where(rooms.c.id == bindparam("room"))
_VERSION = _this_room.values(version=rooms.c.version + 1)
_PROGRESS = _VERSION.values(progress=rooms.c.progress + 1)
_PHASE = _VERSION.values(phase=rooms.c.phase + 1)

_told = update(seats).values(version=seats.c.version + 1)
_moved = _told.values(turn=seats.c.turn + case((seats.c.id == bindparam("thrower"), 1), else_=0))
_TABLE = _moved.where(seats.c.table_id == bindparam("table"))
_THROWER = _moved.where(seats.c.id == bindparam("thrower"))
_SEAT = _told.where(seats.c.id == bindparam("seat"))
_RESEAT = _SEAT.values(
    table_id=bindparam("table"), previous_table_id=seats.c.table_id, turn=seats.c.turn + bindparam("turns")
)


def tell_hosts(room_id: str) -> None:
    db().execute(_VERSION, {"room": room_id})


def tell_onlookers(room_id: str) -> None:
    db().execute(_PROGRESS, {"room": room_id})


def tell_everyone(room_id: str) -> None:
    db().execute(_PHASE, {"room": room_id})


def tell_seat(seat_id: int) -> None:
    db().execute(*telling_seat(seat_id))


def redraw_seat(seat_id: int) -> None:
    """Tell a seat's pages of a change that leaves their forms good."""
    db().execute(_SEAT, {"seat": seat_id})


def telling_seat(seat_id: int) -> Write:
    """The write that follows a seat's own move, and so outdates its forms too."""
    return Write(_THROWER, {"thrower": seat_id})


def telling_table(table_id: int, thrower: int | None) -> Write:
    return Write(_TABLE, {"table": table_id, "thrower": thrower or 0})


def reseating(seat_id: int, table_id: int, keeps_forms: bool) -> Write:
    """The write that moves a seat to a new table, where the forms that it has open may still be good."""
    return Write(_RESEAT, {"seat": seat_id, "table": table_id, "turns": int(not keeps_forms)})
