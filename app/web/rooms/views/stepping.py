"""Moving on what no player moves: a league of bots, and the students of a pretend class."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.web import forms
from app.web.forms import see
from app.web.rooms import kinds
from app.web.rooms.access import enter_as_host, playing_url, room_url

blueprint = Blueprint("stepping", __name__, url_prefix="/r/<code>")


@blueprint.post("/step")
def step(code: str) -> ResponseReturnValue:
    room, latest, *_ = enter_as_host(code)
    watched, moved = forms.is_yes("watched"), False
    if latest and not latest.activity.ended:
        moved = kinds.presenter_of(latest.activity).step(room, latest, watched=watched)
    if watched and not moved:
        return "", 204  # so the script stops, even in a hidden tab, which hears no other news
    return see(playing_url(room) if "playing" in request.form else room_url(room))
