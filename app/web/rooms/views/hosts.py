"""The private link, which gives another device the host's controls."""

import hmac

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.game.codes import read_key
from app.store.rooms import counters, rooms
from app.store.rooms.rooms import Room
from app.web.forms import see
from app.web.language import _
from app.web.player import player_id
from app.web.rooms.access import enter, enter_as_host, room_url
from app.web.rooms.names import room_title

blueprint = Blueprint("hosts", __name__, url_prefix="/r/<code>")


@blueprint.get("/host-link")
def show_link(code: str) -> str:
    room = enter_as_host(code).room
    path = url_for(".offer", code=room.code, key=rooms.host_key(room))
    return render_template("rooms/host_link.html", room=room, title=room_title(room), path=path)


@blueprint.post("/host-link")
def replace_link(code: str) -> ResponseReturnValue:
    room = enter_as_host(code).room
    rooms.replace_host_key(room, only_host=player_id())
    counters.tell_everyone(room.id)
    # The new link is not shown: this screen may be the one that gave the old one away.
    flash(_("The private link has been replaced. Only you control the room now."))
    return see(url_for("rooms.managing.manage", code=room.code))


@blueprint.get("/host")
def offer(code: str) -> ResponseReturnValue:
    room = _room_with_key(code, request.args.get("key", ""))
    if room.hosted:
        return see(room_url(room))
    return render_template(
        "rooms/take_controls.html", room=room, title=room_title(room), key=request.args["key"]
    )


@blueprint.post("/host")
def accept(code: str) -> ResponseReturnValue:
    room = _room_with_key(code, request.form["key"])
    if not room.hosted:
        rooms.add_host(room.id, player_id())
    return see(room_url(room))


def _room_with_key(code: str, key: str) -> Room:
    room = enter(code).room
    if not hmac.compare_digest(read_key(key).encode(), rooms.host_key(room).encode()):
        abort(403, _("That host link is not right. Copy all of it and try again."))
    return room
