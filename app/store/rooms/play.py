"""Telling a room's activity what has happened, and applying what it says has changed."""

from random import Random

from app.game.activities import Activity, Changes
from app.game.match import Throw
from app.game.table import Table
from app.store.rooms import activities, counters, rooms, tables
from app.store.rooms.activities import Held
from app.store.rooms.rooms import Room


def start(
    room: Room, latest: Held[Activity] | None, activity: Activity, seats: list[int], rng: Random
) -> None:
    if latest:
        apply(latest, latest.activity.end())
    held = activities.add(room, latest.number + 1 if latest else 1, activity)
    apply(held, activity.start(seats, rng))
    _turn_the_page(room.id)


def throw(held: Held[Activity], table: Table, seat: int, throw: Throw, rng: Random) -> bool:
    """Say whether it was played. The room need only be shared: see `locks`."""
    table = tables.lock(table)
    if seat not in table.awaited:
        return False
    table = table.throw(seat, throw)
    if table.ready:
        held = activities.lock(held)
        apply(held, held.activity.finish_round(table, rng), thrower=seat)
        return True
    tables.save([table])
    # Only at a table of two does a page say that the other side has thrown.
    if table.id and table.across_from(seat):
        counters.tell_table(table.id, seat)
    else:
        counters.tell_seat(seat)
    return True


def apply(held: Held[Activity], changes: Changes[Activity], thrower: int | None = None) -> None:
    known = [(update.table.id, update) for update in changes.updates if update.table.id]
    new = [update for update in changes.updates if not update.table.id]
    tables.save(update.table for _, update in known)
    opened = list(zip(tables.add(held.id, [update.table for update in new]), new, strict=True))
    tables.record((table_id, entry) for table_id, update in known + opened for entry in update.record)
    for table_id, _ in known:
        counters.tell_table(table_id, thrower)
    counters.reseat(
        (seat, table_id, update.same_round) for table_id, update in opened for seat in update.table.seats
    )

    if changes.activity != held.activity:
        activities.save(held, changes.activity)
    if changes.activity.ended and not held.activity.ended:
        tables.forget_memories(held.id)
        _turn_the_page(held.room_id)
    elif changes.progress:
        counters.tell_onlookers(held.room_id)


def _turn_the_page(room_id: str) -> None:
    rooms.reset_wall(room_id)
    counters.tell_everyone(room_id)
