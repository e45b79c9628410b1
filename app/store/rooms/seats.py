"""The players in a room."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from sqlalchemy import bindparam, func, insert, select, update

from app.game.nicknames import nickname_key
from app.store.rooms.rooms import Room
from app.store.tables import seats
from app.store.transaction import db

MAX_PLAYERS = 500


@dataclass(frozen=True, slots=True)
class Seat:
    id: int
    nickname: str
    removed: bool
    vacated: bool
    turn: int
    version: int

    @property
    def gone(self) -> bool:
        return self.removed or self.vacated

    @property
    def name(self) -> str:
        """What pages call the player. A removed nickname may be a rude one."""
        return "Removed player" if self.removed else self.nickname


_columns = [seats.c[field.name] for field in fields(Seat)]
_IN_ROOM = select(*_columns).where(seats.c.room_id == bindparam("room")).order_by(seats.c.id)
_OF_PLAYER = _IN_ROOM.where(seats.c.player == bindparam("player"))
_BY_ID = select(*_columns).where(seats.c.id == bindparam("seat"))
_TOUCH = (
    update(seats)
    .where(seats.c.id == bindparam("seat"))
    .values(version=seats.c.version + 1, turn=seats.c.turn + bindparam("turns"))
)


def of_player(room: Room, player: str) -> Seat | None:
    """The player's latest seat, which the host may have removed."""
    rows = db().execute(_OF_PLAYER, {"room": room.id, "player": player}).all()
    return Seat(*rows[-1]) if rows else None


def by_id(seat_id: int) -> Seat:
    return Seat(*db().execute(_BY_ID, {"seat": seat_id}).one())


def everyone(room: Room) -> dict[int, Seat]:
    """By id, in order of arrival, removed players included."""
    return {row.id: Seat(*row) for row in db().execute(_IN_ROOM, {"room": room.id})}


def present(room: Room) -> list[Seat]:
    return [seat for seat in everyone(room).values() if not seat.removed]


def available(room: Room) -> list[int]:
    """Those who can be drawn to play."""
    return [seat.id for seat in everyone(room).values() if not seat.gone]


def is_full(room: Room) -> bool:
    taken = db().scalar(select(func.count()).where(seats.c.room_id == room.id, ~seats.c.removed))
    return (taken or 0) >= MAX_PLAYERS


def is_taken(room: Room, nickname: str) -> bool:
    """A removed nickname stays taken, so that it cannot come straight back."""
    same = _IN_ROOM.where(seats.c.nickname_key == nickname_key(nickname))
    return db().execute(same, {"room": room.id}).first() is not None


def add(room: Room, player: str, nickname: str) -> Seat:
    row = {"room_id": room.id, "player": player, "nickname": nickname, "nickname_key": nickname_key(nickname)}
    fresh = {"removed": False, "vacated": False, "turn": 0, "version": 0}
    return Seat(*db().execute(insert(seats).returning(*_columns), row | fresh).one())


def remove(seat: Seat) -> None:
    db().execute(update(seats).where(seats.c.id == seat.id).values(removed=True, version=seats.c.version + 1))


def vacate(seat: Seat) -> None:
    db().execute(update(seats).where(seats.c.id == seat.id).values(vacated=True))


def touch(seat_ids: Iterable[int], new_turn: Iterable[int] = ()) -> None:
    """Tell these players' pages that their match has changed. A new turn also outdates a seat's forms."""
    outdated = set(new_turn)
    if changes := [{"seat": seat_id, "turns": int(seat_id in outdated)} for seat_id in seat_ids]:
        db().execute(_TOUCH, changes)
