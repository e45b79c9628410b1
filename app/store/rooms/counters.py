"""The one place where the counters rise that tell open pages to redraw. `app/store/live/news.py` reads them.

A seat's `turn` is raised here too. Every form that plays carries it, so raising it outdates those forms.
"""

from collections.abc import Iterable

from sqlalchemy import bindparam, case, update

from app.store.database.schema import rooms, seats
from app.store.database.transaction import db, execute_for_each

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
    """Tell of a seat's own move, which outdates its forms too."""
    db().execute(_THROWER, {"thrower": seat_id})


def redraw_seat(seat_id: int) -> None:
    """Tell a seat's pages of a change that leaves their forms good."""
    db().execute(_SEAT, {"seat": seat_id})


def tell_tables(table_ids: Iterable[int], thrower: int | None) -> None:
    execute_for_each(_TABLE, [{"table": table_id, "thrower": thrower or 0} for table_id in table_ids])


def reseat(moves: Iterable[tuple[int, int, bool]]) -> None:
    """Move seats to new tables. A move is a seat, its table, and whether its open forms are still good."""
    rows = [
        {"seat": seat, "table": table, "turns": int(not keeps_forms)} for seat, table, keeps_forms in moves
    ]
    execute_for_each(_RESEAT, rows)
