"""The routes of a program's key, and of the starter files that hold it."""

import json

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from app.config import RESOURCES
from app.store import programs
from app.store.league import entries
from app.web.forms import see
from app.web.player import player_id
from app.web.programs.address import own_address

blueprint = Blueprint("programs", __name__)


@blueprint.post("/bot/key")
def replace_key() -> ResponseReturnValue:
    # The button for a first key may still be showing on another device, and must not end a running program.
    if "first" not in request.form or programs.key_of(player_id()) is None:
        programs.replace_key(player_id())
        entries.note_change(player_id())
    return see(url_for("bots.builder", _anchor="program"))


@blueprint.get("/bot/<any('bot.py', 'Bot.java', 'bot.js'):name>")
def starter(name: str) -> ResponseReturnValue:
    address = own_address()
    if address is None:
        return see(url_for("bots.builder"))
    # A JSON string is one in all three languages.
    text = (
        (RESOURCES / "templates" / "programs" / name)
        .read_text()
        .replace('"YOUR ADDRESS"', json.dumps(address))
    )
    # Safari may add .txt to the name of a file that is sent as text.
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(text, mimetype="application/octet-stream", headers=headers)
