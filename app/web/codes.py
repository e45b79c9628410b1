"""The code box: from a typed code or a pasted link to its page."""

from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from app.game.codes import DUEL_CODE_LENGTH, read_code
from app.store import challenges, duels
from app.store.rooms import rooms, visits
from app.web import errors, limits
from app.web.forms import see

blueprint = Blueprint("codes", __name__)

# Each kind of link: its page, and how to find what a code of that kind stands for.
_KINDS: dict[str, Callable[[str], object]] = {
    "rooms.pages.show": lambda code: visits.find(code, None),
    "duels.show": lambda code: duels.find(code, lock=False),
    "challenges.show": lambda code: challenges.find(code, lock=False),
}


@blueprint.get("/join")
def enter() -> ResponseReturnValue:
    typed = request.args.get("code", "").strip()
    if not typed:
        return render_template("codes/enter.html")
    code = read_code(typed)
    page = next((page for page, find in _KINDS.items() if find(code)), None) or limits.refuse_unknown_code()
    return see(url_for(page, code=code))


@blueprint.errorhandler(NotFound)
def unknown(_error: NotFound) -> ResponseReturnValue:
    typed = request.args.get("code", "")
    is_room = len(read_code(typed)) != DUEL_CODE_LENGTH
    return errors.render("codes/unknown.html", typed=typed, is_room=is_room, days=rooms.IDLE_DAYS), 404
