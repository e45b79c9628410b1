"""Giving up seats."""

from contextlib import suppress
from random import Random

import msgspec

from app.store.rooms import counters, locks, play, rooms, seats, visits
from app.store.rooms.visits import Visit


def leave(visit: Visit, rng: Random) -> None:
    if seat := visit.own_seat:
        seats.change(seat, vacated=True)
        counters.tell_seat(seat.id)
        counters.tell_onlookers(visit.room.id)
        play.depart(visit, seat, rng)


def leave_all(player: str, rng: Random) -> None:
    # In one order, so that two players who leave the same rooms cannot deadlock.
    for code in sorted(room.code for room in rooms.of_player(player)):
        locks.lock_room(code)
        with suppress(msgspec.DecodeError):  # a room that cannot be opened waits for nobody
            if visit := visits.find(code, player):
                leave(visit, rng)
