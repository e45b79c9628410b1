"""A throw in a room."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from app.game.activities.base import Throws
from app.game.codes import read_code
from app.store import clock
from app.store.rooms import locks, play, rooms
from app.web import forms
from app.web.forms import see
from app.web.language import _
from app.web.player import rng
from app.web.rooms.access import look_in, playing_url

blueprint = Blueprint("playing", __name__)


@blueprint.post("/r/<code>/throw")
def throw(code: str) -> ResponseReturnValue:
    locks.share_room(read_code(code))
    visit = look_in(code)
    seat = visit.own_seat or abort(403, _("Only someone with a seat in this room can throw. Join it first."))
    stored, table, page = visit.latest, visit.table, playing_url(visit.room)
    if stored and table and stored.activity.is_playing(table) and forms.number("turn") == seat.turn:
        throws = stored.activity.throws
        thrown = forms.throw(
            page,
            stored.activity.rules,
            may_randomise=throws is not Throws.CHOSEN,
            may_choose=throws is not Throws.RANDOM,
        )
        if play.throw(stored, table, seat.id, thrown, rng):
            rooms.renew(visit.room, within=clock.DAY)
            return see(page)
    return forms.stale_throw(page, table.chair_of(seat.id).latest_throw if table else None, seat.turn - 1)
