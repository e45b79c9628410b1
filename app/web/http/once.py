"""A form that comes twice counts once, whatever its route: the second copy is led where the first was.

The `form` macro gives the field `once` to every form but a move, which has a `turn` for this. A form that was
refused has not counted, and one whose fields were changed is another form.
"""

import re
import secrets
from urllib.parse import urlencode

from flask import Flask, Response, abort, g, request, session

from app.store.database import transaction
from app.store.players import answered_forms
from app.store.players.answered_forms import SentForm

# No form of ours leads to a longer address, so junk is not stored.
LONGEST_LOCATION = 1000


def init_app(app: Flask) -> None:
    app.before_request(_skip_if_counted)
    app.after_request(_count)


def value() -> str:
    """What tells this page's forms from those of any other."""
    drawn: str = g.setdefault("once", secrets.token_hex(8))
    return drawn


def leave_uncounted() -> None:
    g.pop("sent_form", None)


def _skip_if_counted() -> Response | None:
    if request.method != "POST" or request.blueprint == "protocol" or "once" not in request.form:
        return None
    if not re.fullmatch(r"[0-9a-f]{16}", request.form["once"]):
        abort(400)
    fields = sorted(field for field in request.form.items(multi=True) if field[0] != "csrf_token")
    contents = urlencode([("", request.path), *fields])
    form = SentForm(contents, session.get("player", ""), request.form.get("csrf_token", ""))
    if location := answered_forms.answer_to(form):
        return Response(status=303, headers={"Location": location})
    g.sent_form = form
    return None


def _count(response: Response) -> Response:
    if "sent_form" not in g or response.status_code != 303 or len(response.location) > LONGEST_LOCATION:
        return response
    form = g.pop("sent_form")._replace(player=session["player"])
    # A view that let go of its lock meanwhile may have been overtaken by a copy.
    if location := answered_forms.answer_to(form):
        transaction.roll_back()
        session.modified, response.location = False, location
    else:
        answered_forms.add(form, response.location)
    return response
