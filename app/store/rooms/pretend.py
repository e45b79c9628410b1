"""Seating the students of a pretend class, and playing their throws as anyone else's are played."""

import secrets
from collections.abc import Iterable
from random import Random

from app.game.activities import Activity, AtTables
from app.game.pretend import students
from app.store.rooms import activities, play, seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room


def seat(room: Room, nicknames: Iterable[str]) -> None:
    for nickname in nicknames:
        seats.add(room, secrets.token_hex(16), nickname, pretend=True)  # a player whom no session has


def awaited(room: Room, stored: StoredActivity[Activity]) -> list[int]:
    """The seats of the pretend students who have a throw to make."""
    playing = [table for table in tables.of_activity(stored.id) if stored.activity.is_playing(table)]
    to_throw = {seat for table in playing for seat in table.awaited}
    return [seat.id for seat in seats.present(room) if seat.pretend and seat.id in to_throw]


def step(room: Room, stored: StoredActivity[Activity], rng: Random) -> bool:
    """Have each awaited pretend student throw once, and say whether any was. The room must be locked."""
    throwers = awaited(room, stored)
    for seat in throwers:
        # Each throw may change the activity, and the next student's table.
        now = activities.if_of_kind(activities.numbered(room, stored.number), AtTables)
        if now and (table := tables.of_seat(seat, now.id)):
            play.throw(now, table, seat, students.throw(now.activity, table, seat, rng), rng)
    return bool(throwers)
