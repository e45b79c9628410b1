"""The players in a room. A seat's row is never deleted: rounds refer to it, and its version must not fall."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, insert, select, update

from app.game.nicknames import nickname_key
from app.store.database.schema import seats
from app.store.database.transaction import db
from app.store.rooms.rooms import Room

MAX_PLAYERS = 500
# The most seats in a room, counting those who have gone.
MAX_SEATS = 5000


class Seat(NamedTuple):
    id: int
    nickname: str
    removed: bool
    vacated: bool
    freed: bool  # the host lets someone else have its nickname and, unless it was removed, the seat itself
    away: bool  # it is left out of whatever starts
    turn: int
    version: int
    previous_table_id: int | None
    pretend: bool = False  # a simulated student sits in it
    unclaimed: bool = False  # the host has freed every seat, and its player has not thrown since

    @property
    def present(self) -> bool:
        return not (self.removed or self.vacated)


COLUMNS = [seats.c[name] for name in Seat._fields]
_in_room = seats.c.room_id == bindparam("room")
_present = ~seats.c.removed & ~seats.c.vacated
_IN_ROOM = select(*COLUMNS).where(_in_room).order_by(seats.c.id)
_holds_nickname = ~(seats.c.removed & seats.c.freed)
_HOLDER = _IN_ROOM.where(seats.c.nickname_key == bindparam("key"), _holds_nickname)
_COUNTS = select(func.count().filter(_present), func.count()).where(_in_room)
_BY_ID = select(*COLUMNS).where(seats.c.id == bindparam("seat"), _in_room)
_AMONG = select(*COLUMNS).where(seats.c.id.in_(bindparam("seats", expanding=True)))
_ADD = insert(seats).returning(*COLUMNS)


def by_id(room: Room, seat_id: int) -> Seat | None:
    row = db().execute(_BY_ID, {"room": room.id, "seat": seat_id}).first()
    return Seat(*row) if row else None


def among(seat_ids: list[int]) -> dict[int, Seat]:
    return {row[0]: Seat(*row) for row in db().execute(_AMONG, {"seats": seat_ids})} if seat_ids else {}


def everyone(room: Room) -> dict[int, Seat]:
    """Every seat by its id, in order of arrival, with those who have gone."""
    return {row[0]: Seat(*row) for row in db().execute(_IN_ROOM, {"room": room.id})}


def present(room: Room) -> list[Seat]:
    return [Seat(*row) for row in db().execute(_IN_ROOM.where(_present), {"room": room.id})]


def counts(room: Room) -> tuple[int, int]:
    """How many are present, and how many have ever had a seat."""
    here, ever = db().execute(_COUNTS, {"room": room.id}).one()
    return here, ever


def holders(room: Room, nickname: str) -> list[Seat]:
    """The seats with this nickname. Each keeps it for the room's life, unless it is removed and freed."""
    return [Seat(*row) for row in db().execute(_HOLDER, {"room": room.id, "key": nickname_key(nickname)})]


def has_successor(room: Room, seat: Seat) -> bool:
    """Whether the same player has taken another seat since."""
    player = select(seats.c.player).where(seats.c.id == seat.id).correlate(None).scalar_subquery()
    return (
        db()
        .execute(_IN_ROOM.where(_present, seats.c.player == player, seats.c.id != seat.id), {"room": room.id})
        .first()
        is not None
    )


def add(room: Room, player: str, nickname: str, *, pretend: bool = False) -> Seat:
    row = {"room_id": room.id, "player": player, "nickname": nickname, "nickname_key": nickname_key(nickname)}
    fresh = {"removed": False, "vacated": False, "pretend": pretend, "turn": 0, "version": 0}
    return Seat(*db().execute(_ADD, row | fresh).one())


def change(seat: Seat, **columns: object) -> None:
    db().execute(update(seats).where(seats.c.id == seat.id).values(**columns))
