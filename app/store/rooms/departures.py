"""Letting an activity carry on when one of its players has gone for good."""

from random import Random

from app.store.rooms import activities, experiments, knockouts, matches
from app.store.rooms.activities import Kind
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat


def play_on_without(room: Room, seat: Seat, rng: Random) -> None:
    activity, match = activities.latest(room), matches.being_played_by(seat.id)
    if activity is None or match is None:
        return
    if activity.kind == Kind.KNOCKOUT:
        knockouts.forfeit(activity, match, [seat.id], rng)
    else:
        experiments.split(activity, match, rng)
