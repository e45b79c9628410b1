"""The order that a line-up ended in, for anyone who is or was in its room."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.game.activities import LineUp
from app.store.rooms import activities
from app.web.forms import see
from app.web.rooms import earlier
from app.web.rooms.access import look_in, playing_url, room_url
from app.web.rooms.kinds.line_up import order_of
from app.web.rooms.names import Names, room_title

blueprint = Blueprint("line_ups", __name__, url_prefix="/r/<code>")


@blueprint.get("/order")
def order(code: str) -> ResponseReturnValue:
    visit = look_in(code)
    room, seat = visit.room, visit.seat
    if not room.hosted and (seat is None or seat.removed):
        return see(room_url(room))
    finished = earlier.once_a_phase(room.id, room.phase).line_ups
    number = request.args.get("activity", max(finished, default=0), type=int)
    stored = activities.if_of_kind(activities.numbered(room, number), LineUp)
    if stored is None or number not in finished:
        abort(404)
    line_up = stored.activity
    return render_template(
        "rooms/line-up/earlier.html",
        room=room,
        title=room_title(room),
        page=order_of(line_up, Names.of(line_up.order), len(line_up.order)),
        place=line_up.place_of(seat.id) if seat else None,
        back=playing_url(room),
    )
