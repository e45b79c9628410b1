"""Taking a seat in a room, being away from it, and giving it up."""

from urllib.parse import urlencode

from flask import Blueprint, abort, request, session
from flask.typing import ResponseReturnValue

from app.game.nicknames import nickname_key
from app.game.text import tidy
from app.store.rooms import leaving, play, returning, seats
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web import forms, nicknames, player
from app.web.chance import rng
from app.web.forms import see
from app.web.language import _
from app.web.player import player_id
from app.web.rooms import door, invites
from app.web.rooms.access import enter, look_in, playing_url

blueprint = Blueprint("joining", __name__, url_prefix="/r/<code>")


@blueprint.post("/join")
def join(code: str) -> ResponseReturnValue:
    visit = enter(code)
    room, page = visit.room, playing_url(visit.room)
    if room.is_group:
        session["has_groups"] = True
    if visit.own_seat:
        return see(page)
    typed = tidy(request.form.get("name", ""))
    if seat := _own_or_freed_seat(visit, typed):
        return _sit_down(visit, seat)
    if typed and (seat := returning.by_nickname(room, typed, player_id())):
        return (
            _sit_down(visit, seat)
            if forms.is_yes("same")
            else see(f"{page}?{urlencode({'name': seat.nickname})}")
        )
    if closed := door.why_closed(room):
        forms.ask_again(closed, page)
    if room.generated_names and request.form.keys() & {"same", "before"}:
        forms.ask_again(_("No free seat has that nickname."), page, "name")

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
    return see(invites.path(here))


def _own_or_freed_seat(visit: Visit, typed: str) -> Seat | None:
    """The seat that the player gets with no question asked."""
    offered = returning.freed(visit.room, player_id())
    if not visit.seat and (own := returning.taken_from(visit.room, player_id())) and not own.removed:
        offered.append(own)
        typed = typed if "name" in request.form else own.nickname
    left = visit.seat if visit.seat and not visit.seat.removed else None
    return next((seat for seat in offered if nickname_key(seat.nickname) == nickname_key(typed)), left)


def _sit_down(visit: Visit, seat: Seat) -> ResponseReturnValue:
    page = playing_url(visit.room)
    if seat.vacated and (full := door.why_full(visit.room, new_seat=False)):
        forms.ask_again(full, page)
    returning.sit_down(visit, seat, player_id(), rng)
    session["nickname"] = seat.nickname
    return see(page)
