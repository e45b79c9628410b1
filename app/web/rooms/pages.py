"""The list of rooms, and each room's own page: the projector for its host, a phone's for everyone else."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.game.entries import MAX_ENTRY_LENGTH
from app.store.rooms import rooms
from app.store.transaction import snapshot
from app.web import forms, limits
from app.web.forms import see
from app.web.player import player_id, rng
from app.web.rooms.access import find_room, room_url
from app.web.rooms.phone import phone_page
from app.web.rooms.projector import projector_page

blueprint = Blueprint("pages", __name__)


@blueprint.get("/rooms")
def index() -> str:
    return render_template("rooms/index.html", rooms=rooms.of_player(player_id()))


@blueprint.post("/rooms")
def create() -> ResponseReturnValue:
    title = forms.text("title", MAX_ENTRY_LENGTH, url_for(".index")) or "Our class"
    limits.spend(limits.NEW_GAMES, player_id())
    code = rooms.create(title, player_id(), "generated_names" in request.form, rng)
    return see(url_for(".show", code=code))


@blueprint.get("/r/<code>")
@snapshot()
def show(code: str) -> str:
    room = find_room(code)
    return projector_page(room) if room.hosted else phone_page(room)


@blueprint.get("/r/<code>/play")
@snapshot()
def play(code: str) -> ResponseReturnValue:
    room = find_room(code)
    return phone_page(room) if room.hosted else see(room_url(room))
