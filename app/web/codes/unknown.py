"""The page for a code that leads nowhere, whether it was typed or came in a room's link."""

from flask import request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from app.game.codes import DUEL_CODE_LENGTH, read_code
from app.store.rooms import rooms
from app.web.http import errors


def page(_error: NotFound) -> ResponseReturnValue:
    typed = request.args.get("code", "")
    is_room = len(read_code(typed)) != DUEL_CODE_LENGTH
    return errors.render("codes/unknown.html", typed=typed, is_room=is_room, days=rooms.IDLE_DAYS), 404
