"""A knockout: each match starts as soon as both of its players are known."""

from collections.abc import Collection
from random import Random

from sqlalchemy import bindparam, select, update

from app.game.bracket import Bracket
from app.game.formats import FORMATS
from app.game.match import Throw
from app.game.rules import Outcome
from app.game.versus import Versus
from app.store import tables
from app.store.rooms import activities, matches, rooms, seats
from app.store.rooms.activities import Activity, Kind
from app.store.rooms.matches import NewMatch, RoomMatch
from app.store.rooms.rooms import Room
from app.store.transaction import db

FORMAT = FORMATS["first-to-2"]

_this_activity = tables.activities.c.id == bindparam("activity")
_BRACKET = select(tables.activities.c.bracket).where(_this_activity)
_SAVE_BRACKET = update(tables.activities).where(_this_activity)


def start(room: Room, players: list[int], rng: Random) -> None:
    drawn = Bracket.draw(players, rng)
    activity = activities.begin(room, Kind.KNOCKOUT, bracket=drawn)
    matches.start(activity, [_new_match(place, pair) for place, pair in drawn.ready().items()])


def throw(activity: Activity, match: RoomMatch, seat_id: int, throw: Throw, rng: Random) -> None:
    versus = matches.throw(match, seat_id, throw)
    matches.save(match, versus, seat_id)
    if verdict := versus.match.verdict:
        _advance(activity, match, 0 if verdict is Outcome.WIN else 1, rng)


def forfeit(activity: Activity, match: RoomMatch, absent: Collection[int], rng: Random) -> None:
    """The absent side loses. If both are absent, a coin toss decides which."""
    sides = [side for side, seat_id in enumerate(match.seats) if seat_id in absent]
    if sides:
        loser = rng.choice(sides)
        matches.close(match, forfeited_by=loser, coin_toss=len(sides) == 2)
        _advance(activity, match, 1 - loser, rng)


def bracket(activity: Activity) -> Bracket:
    stored: Bracket = db().execute(_BRACKET, {"activity": activity.id}).scalar_one()
    return stored


def _advance(activity: Activity, match: RoomMatch, winning_side: int, rng: Random) -> None:
    assert match.place, "every knockout match is played for a place"
    advanced = bracket(activity).advance(match.place, match.seats[winning_side])
    db().execute(_SAVE_BRACKET, {"activity": activity.id, "bracket": advanced})
    rooms.note_progress(activity.room_id)
    if advanced.champion is not None:
        activities.end(activity)
    elif pair := advanced.contenders(match.place // 2):
        matches.start(activity, [_new_match(match.place // 2, pair)])
        # Someone may have gone while waiting for this opponent.
        if gone := [seat_id for seat_id in pair if seats.by_id(seat_id).gone]:
            forfeit(activity, matches.last_two(pair[0])[0], gone, rng)


def _new_match(place: int, pair: tuple[int, int]) -> NewMatch:
    return NewMatch(*pair, Versus(FORMAT.new_match()), place)
