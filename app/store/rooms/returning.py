"""Coming back to a seat: as the player who had it, or by its nickname.

A seat's `former_player` lists those who had it before a nickname took it, the earliest first.
"""

from random import Random

from sqlalchemy import ColumnElement, bindparam, exists, select, update

from app.game.nicknames import nickname_key
from app.store.database import schema
from app.store.database.transaction import db
from app.store.players import browsers
from app.store.rooms import counters, play, seats
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit

MOST_FORMER_PLAYERS = 50

_seat, _host = schema.seats, schema.hosts
_is_a_hosts = exists().where(_host.c.room_id == _seat.c.room_id, _host.c.player == _seat.c.player)
_may_change_hands = ~_seat.c.removed & ~_seat.c.pretend & ~_is_a_hosts
_IN_ROOM = select(*seats.COLUMNS).where(_seat.c.room_id == bindparam("room")).order_by(_seat.c.id)


def freed(room: Room, player: str) -> list[Seat]:
    """The seats that the host has freed one by one, and that the door lists for this player."""
    listed = _find(room, _may_change_hands, _seat.c.freed)
    return [] if listed and _was_removed(room, player) else listed


def by_nickname(room: Room, nickname: str, player: str) -> Seat | None:
    """The seat with this nickname, if no browser holds it and this player may ask for it."""
    is_unheld = _seat.c.vacated | _seat.c.unclaimed | ~browsers.can_reach(_seat.c.player)
    unheld = _find(room, _may_change_hands, is_unheld, _seat.c.nickname_key == nickname_key(nickname))
    # An older room may have several under one nickname.
    is_held = any(seat.present and seat not in unheld for seat in seats.holders(room, nickname))
    if not unheld or is_held or room.locked or _was_removed(room, player):
        return None
    return max(unheld, key=lambda seat: (seat.present, seat.id))


def taken_from(room: Room, player: str) -> Seat | None:
    """The latest seat that this player had until someone took it by its nickname."""
    return next(reversed(_find(room, _seat.c.former_player.contains(player, autoescape=True))), None)


def is_known_at(code: str, player: str, host_key: str) -> bool:
    """Whether they host this room, or have ever had a seat in it."""
    room = schema.rooms
    has_sat = (_seat.c.player == player) | _seat.c.former_player.contains(player, autoescape=True)
    is_known = (
        (room.c.host_key == host_key)
        | exists().where(_host.c.room_id == room.c.id, _host.c.player == player)
        | exists().where(_seat.c.room_id == room.c.id, has_sat)
    )
    return db().scalar(select(room.c.id).where(room.c.code == code, is_known)) is not None


def taken(room: Room) -> set[int]:
    return {seat.id for seat in _find(room, _seat.c.former_player.is_not(None))}


def of_hosts(room: Room) -> set[int]:
    return {seat.id for seat in _find(room, _is_a_hosts)}


def free_all(room: Room, unclaimed: bool) -> None:
    db().execute(
        update(_seat).where(_seat.c.room_id == room.id, _may_change_hands).values(unclaimed=unclaimed)
    )


def sit_down(visit: Visit, seat: Seat, player: str, rng: Random) -> None:
    """Give the player this seat. If they had it before, those who had it since lose their claim to it."""
    holders = _holders(seat)
    _hand_to(seat, holders[: holders.index(player) + 1] if player in holders else [*holders, player])
    seats.change(seat, vacated=False, away=False)
    play.admit(visit, seat, rng)
    counters.tell_everyone(visit.room.id)


def undo_taking(visit: Visit, seat: Seat, rng: Random) -> None:
    if former := _holders(seat)[:-1]:
        _hand_to(seat, former)
        # Nobody has two seats in a room.
        if seat.present and seats.has_successor(visit.room, seat):
            seats.change(seat, vacated=True)
            play.depart(visit, seat, rng)
        counters.tell_everyone(visit.room.id)


def _holders(seat: Seat) -> list[str]:
    former, player = (
        db().execute(select(*_seat.c["former_player", "player"]).where(_seat.c.id == seat.id)).one()
    )
    return [*(former or "").split(), player]


def _hand_to(seat: Seat, holders: list[str]) -> None:
    former = " ".join(holders[:-1][-MOST_FORMER_PLAYERS:]) or None
    seats.change(seat, player=holders[-1], former_player=former, freed=False, unclaimed=False)


def _was_removed(room: Room, player: str) -> bool:
    return bool(_find(room, _seat.c.player == player, _seat.c.removed))


def _find(room: Room, *conditions: ColumnElement[bool]) -> list[Seat]:
    return [Seat(*row) for row in db().execute(_IN_ROOM.where(*conditions), {"room": room.id})]
