"""The route of the code box."""

from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from app.game.codes import read_code
from app.store import challenges, duels
from app.store.rooms import visits
from app.web.codes import unknown
from app.web.forms import see
from app.web.http import limits

blueprint = Blueprint("codes", __name__)
blueprint.register_error_handler(NotFound, unknown.page)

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
