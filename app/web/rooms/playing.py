"""What a player can do in a room."""

from functools import partial

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from app.store.rooms import activities, departures, experiments, knockouts, matches, seats
from app.store.rooms.activities import Kind
from app.store.rooms.rooms import Room
from app.web import forms, nicknames, player
from app.web.forms import see
from app.web.player import player_id, rng
from app.web.rooms.access import find_room, own_seat, playing_url, room_url

blueprint = Blueprint("playing", __name__, url_prefix="/r/<code>")


@blueprint.post("/join")
def join(code: str) -> ResponseReturnValue:
    room = find_room(code)
    page = playing_url(room)
    if own_seat(room):
        return see(page)
    if room.locked and not room.hosted:
        forms.ask_again("The host has locked this room.", page)
    if seats.is_full(room):
        forms.ask_again(f"This room is full: the limit is {seats.MAX_PLAYERS} players.", page)
    seat = seats.add(room, player_id(), _free_nickname(room, page))
    activity = activities.latest(room)
    if activity and activity.kind == Kind.EXPERIMENT and not activity.ended:
        experiments.admit(activity, seat.id, rng)
    return see(page)


@blueprint.post("/throw")
def throw(code: str) -> ResponseReturnValue:
    room = find_room(code)
    seat = own_seat(room) or abort(403, "Only someone with a seat in this room can throw. Join it first.")
    page = playing_url(room)
    activity, match = activities.latest(room), matches.being_played_by(seat.id)
    if forms.number("turn") == seat.turn and activity and match and seat.id in match.awaited:
        if activity.kind == Kind.KNOCKOUT:
            knockouts.throw(activity, match, seat.id, forms.throw(page, match.versus.match.rules), rng)
        else:
            experiments.throw(
                activity, match, seat.id, forms.throw(page, match.versus.match.rules, may_randomise=True), rng
            )
    return see(page)


@blueprint.post("/new-player")
def new_player(code: str) -> ResponseReturnValue:
    room = find_room(code)
    if seat := own_seat(room):
        seats.vacate(seat)
        departures.play_on_without(room, seat, rng)
    player.start_over()
    return see(room_url(room))


def _free_nickname(room: Room, asking_page: str) -> str:
    is_taken = partial(seats.is_taken, room)
    return nicknames.generated(is_taken) if room.generated_names else nicknames.read(asking_page, is_taken)
