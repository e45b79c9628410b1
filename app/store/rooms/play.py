"""Telling a room's activity what has happened, and applying what it says has changed."""

from collections.abc import Collection
from random import Random

from app.game.activities import Activity, AtTables, Changes, Experiment
from app.game.match import Throw
from app.game.table import Table
from app.store.database.transaction import in_one_trip
from app.store.rooms import activities, counters, rooms, seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit


def start(
    room: Room, latest: StoredActivity[Activity] | None, activity: Activity, players: list[int], rng: Random
) -> None:
    if latest:
        apply(latest, latest.activity.end())
        tables.forget_memories(latest.id)  # only now, as until now it could be reopened
    stored = activities.add(room, latest.number + 1 if latest else 1, activity)
    apply(stored, activity.start(players, rng))
    rooms.note_move(room)
    _turn_the_page(room.id)


def reopen(room: Room, latest: StoredActivity[Experiment], rng: Random) -> None:
    """Reopen an experiment, for those who are marked away too: they are the ones who missed it."""
    present = [seat.id for seat in seats.present(room)]
    apply(latest, latest.activity.reopen(tables.by_seat(latest.id), present, rng))


def admit(visit: Visit, seat: Seat, rng: Random) -> None:
    """Take in a player who has come, or come back."""
    if stored := visit.latest:
        apply(stored, stored.activity.admit(seat.id, tables.of_seat(seat.id, stored.id), rng))
    rooms.note_move(visit.room)  # so a newcomer to a group, too, waits before going on without anyone


def restore(visit: Visit, seat: Seat, rng: Random) -> None:
    """Take back a removed player. One who is away gets no table that they did not have."""
    if not seat.away or (visit.latest and tables.of_seat(seat.id, visit.latest.id)):
        admit(visit, seat, rng)


def depart(visit: Visit, seat: Seat, rng: Random) -> None:
    if stored := visit.latest:
        apply(stored, stored.activity.depart(seat.id, tables.of_seat(seat.id, stored.id), rng))
        rooms.note_move(visit.room)  # which may have begun a round


def forfeit(visit: Visit, absent: Collection[Seat], rng: Random) -> None:
    if stored := visit.latest:
        ids = {seat.id for seat in absent}
        apply(stored, stored.activity.forfeit_awaited(tables.of_activity(stored.id), ids, rng))
        rooms.note_move(visit.room)


def excuse(visit: Visit, seat: Seat, rng: Random) -> None:
    if (stored := visit.latest) and (table := tables.of_seat(seat.id, stored.id)):
        apply(stored, stored.activity.excuse(seat.id, table, rng))


def mark_away(seat: Seat, away: bool) -> None:
    """Leave a player out of whatever starts from now on, or stop doing so. What has begun is untouched."""
    if seat.away != away:
        seats.change(seat, away=away)
        counters.redraw_seat(seat.id)


def throw(stored: StoredActivity[AtTables], table: Table, seat: int, throw: Throw, rng: Random) -> bool:
    """Play a throw, and say whether it counted. The room need only be shared: see `locks`."""
    table = tables.lock(table)
    if seat not in table.awaited:
        return False
    table = table.throw(seat, throw)
    if table.ready:
        stored = activities.lock(stored)
        apply(stored, stored.activity.finish_round(table, rng), thrower=seat)
        return True
    with in_one_trip():
        tables.save(table)
        # Only at a table of two does a page say that the other side has thrown.
        if table.id and table.across_from(seat):
            counters.tell_tables([table.id], seat)
        else:
            counters.tell_seat(seat)
    return True


def apply(stored: StoredActivity[Activity], changes: Changes[Activity], thrower: int | None = None) -> None:
    known = [(update.table.id, update) for update in changes.updates if update.table.id]
    new = [update for update in changes.updates if not update.table.id]
    opened = list(zip(tables.add(stored.id, [update.table for update in new]), new, strict=True))
    with in_one_trip():  # as the whole class waits for the activity's lock meanwhile
        tables.save(*(update.table for _, update in known))
        lines = ((id, line) for id, update in known + opened for line in update.record)
        tables.record(lines, made_up=stored.activity.times_reopened > 0)
        counters.tell_tables((id for id, _ in known), thrower)
        counters.reseat((seat, id, update.same_round) for id, update in opened for seat in update.table.seats)
        if changes.activity != stored.activity:
            activities.save(stored, changes.activity)

    if changes.activity.ended != stored.activity.ended:
        _turn_the_page(stored.room_id)
    elif changes.progress:
        counters.tell_onlookers(stored.room_id)


def _turn_the_page(room_id: str) -> None:
    rooms.reset_projector(room_id)
    counters.tell_everyone(room_id)
