"""A throw in a room."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from app.game.activities import AtTables
from app.game.activities.base import Throws
from app.game.codes import read_code
from app.game.match import Throw
from app.store import clock
from app.store.rooms import activities, locks, play, rooms, seats, tables
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web import forms, throws
from app.web.chance import rng
from app.web.forms import see
from app.web.language import _
from app.web.rooms.access import look_in, playing_url

blueprint = Blueprint("playing", __name__)


@blueprint.post("/r/<code>/throw")
def throw(code: str) -> ResponseReturnValue:
    locks.share_room(read_code(code))
    visit = look_in(code)
    seat = visit.own_seat or abort(403, _("Only someone with a seat in this room can throw. Join it first."))
    stored, table, page = activities.if_of_kind(visit.latest, AtTables), visit.table, playing_url(visit.room)
    if stored and table and stored.activity.is_playing(table) and forms.number("turn") == seat.turn:
        allowed = stored.activity.throws_at(table)
        thrown = throws.read(
            page,
            stored.activity.rules,
            may_randomise=allowed is not Throws.CHOSEN,
            may_choose=allowed is not Throws.RANDOM,
        )
        if play.throw(stored, table, seat.id, thrown, rng):
            play.mark_away(seat, False)
            if seat.unclaimed:
                seats.change(seat, unclaimed=False)
            rooms.note_move(visit.room)
            rooms.renew(visit.room, within=clock.DAY)
            return see(page)
    return throws.answer_stale(page, *_counted(visit, seat))


def _counted(visit: Visit, seat: Seat) -> tuple[Throw | None, int]:
    """The seat's latest throw, and the turn that it was sent with. Each new table since has taken a turn."""
    last_turn = seat.turn - 1
    if not (visit.latest and visit.table):
        return None, last_turn
    if forms.number("turn") >= last_turn:
        return visit.table.chair_of(seat.id).latest_throw, last_turn
    thrown, moves = tables.latest_throw(visit.latest.id, seat.id)
    return thrown, last_turn - moves
