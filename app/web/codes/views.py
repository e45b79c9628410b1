"""The route of the code box."""

from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from app.game.codes import read_code
from app.store import challenges, duels
from app.web.codes import unknown
from app.web.forms import see
from app.web.http import limits
from app.web.rooms import invites

blueprint = Blueprint("codes", __name__)
blueprint.register_error_handler(NotFound, unknown.page)

# Each other kind of link: its page, and how to find what a code of that kind stands for.
_KINDS: dict[str, Callable[[str], object]] = {
    "duels.show": lambda code: duels.find(code, lock=False),
    "challenges.show": lambda code: challenges.find(code, lock=False),
}


@blueprint.get("/join")
def enter() -> ResponseReturnValue:
    typed = request.args.get("code", "").strip()
    if not typed:
        return render_template("codes/enter.html")
    if visit := invites.find(typed):
        room = visit.room
        return see(
            invites.path(room)
            if invites.is_invited(room.code, typed)
            else url_for("rooms.pages.show", code=room.code)
        )
    code = read_code(typed)
    page = next((page for page, find in _KINDS.items() if find(code)), None) or limits.refuse_unknown_code()
    return see(url_for(page, code=code))
