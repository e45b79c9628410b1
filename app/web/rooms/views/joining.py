"""Taking a seat in a room, being away from it, and giving it up."""

from flask import Blueprint, abort, request, session
from flask.typing import ResponseReturnValue

from app.game.nicknames import nickname_key
from app.game.text import tidy
from app.store.rooms import counters, leaving, play, seats
from app.store.rooms.visits import Visit
from app.web import forms, nicknames, player
from app.web.chance import rng
from app.web.forms import see
from app.web.language import _
from app.web.player import player_id
from app.web.rooms import door
from app.web.rooms.access import enter, look_in, playing_url, room_url

blueprint = Blueprint("joining", __name__, url_prefix="/r/<code>")


@blueprint.post("/join")
def join(code: str) -> ResponseReturnValue:
    visit = enter(code)
    room, page = visit.room, playing_url(visit.room)
    if room.is_group:
        session["has_groups"] = True
    if visit.own_seat or _take_back_seat(visit):
        return see(page)
    if closed := door.why_closed(room):
        forms.ask_again(closed, page)

    def is_taken(nickname: str) -> bool:
        return bool(seats.holders(room, nickname))

    nickname = nicknames.generated(is_taken) if room.generated_names else nicknames.read(page, is_taken)
    play.admit(visit, seats.add(room, player_id(), nickname), rng)
    return see(page)


@blueprint.post("/back")
def come_back(code: str) -> ResponseReturnValue:
    visit = enter(code)
    seat = visit.own_seat or abort(403, _("Only someone with a seat in this room can do that."))
    play.mark_away(seat, False)
    play.admit(visit, seat, rng)
    return see(playing_url(visit.room))


@blueprint.post("/leave")
def leave(code: str) -> ResponseReturnValue:
    visit = enter(code)
    leaving.leave(visit, rng)
    return see(playing_url(visit.room))


@blueprint.post("/new-player")
def new_player(code: str) -> ResponseReturnValue:
    here = look_in(code).room
    player.start_over()
    return see(room_url(here))


def _take_back_seat(visit: Visit) -> bool:
    """Give the player the freed seat whose nickname they typed, and say whether there was one."""
    typed = tidy(request.form.get("name", ""))
    offered = {nickname_key(seat.nickname): seat for seat in seats.on_offer(visit.room, player_id())}
    seat = offered.get(nickname_key(typed)) if typed else None
    if seat is None:
        return False
    seats.hand_over(seat, player_id())
    play.mark_away(seat, False)
    play.admit(visit, seat, rng)
    counters.tell_everyone(visit.room.id)
    session["nickname"] = seat.nickname
    return True
