"""From a typed code to its room."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.web.forms import see
from app.web.rooms.access import find_room, room_url

blueprint = Blueprint("codes", __name__)


@blueprint.get("/join")
def enter() -> ResponseReturnValue:
    typed = request.args.get("code", "").strip()
    return see(room_url(find_room(typed))) if typed else render_template("rooms/code.html")
