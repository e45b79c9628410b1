"""Reading forms. A value that no form offers is a 400; one that a person mistyped is asked again."""

import re
from collections.abc import Collection
from typing import NoReturn

from flask import Response, abort, flash, get_flashed_messages, request, session

from app.game.rules import CLASSIC, RULES, Rules
from app.game.text import length, tidy
from app.game.typed import MAX_TYPED_LENGTH
from app.web.http import once
from app.web.language import _, ngettext, sentences, without_markup

# The most that is kept of a refused form, in bytes.
MOST_KEPT = 1000


def see(url: str) -> Response:
    return Response(status=303, headers={"Location": url})


def ask_again(message: str, asking_page: str, field: str = "") -> NoReturn:
    """Go back with a message about this field, and with the form as it was sent, for `kept`."""
    get_flashed_messages()  # only the latest question stands
    flash(without_markup(message))
    session["refused"] = _worth_keeping(field) | {"asked_about": field}
    once.leave_uncounted()
    abort(see(asking_page))


def kept(field: str, default: object = "") -> object:
    """What to fill a field with: what was sent, if its form is being asked again."""
    return session.get("refused", {}).get(field, default)


def asked_about(field: str) -> bool:
    return kept("asked_about") == field


def forget_refusal(response: Response) -> Response:
    """A refused form is kept for the next page only, whether or not that has a place for it."""
    if "refused" in session and request.method == "GET" and response.status_code == 200:
        del session["refused"]
        get_flashed_messages()
    return response


def number(field: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", request.form[field]):
        abort(400)
    return int(request.form[field])


def choice(field: str, offered: Collection[str], default: str | None = None) -> str:
    value = request.form.get(field, default)
    if value is None or value not in offered:
        abort(400)
    return value


def is_yes(field: str, default: str = "no") -> bool:
    return choice(field, ("yes", "no"), default) == "yes"


def rules() -> Rules:
    return RULES[choice("rules", RULES, CLASSIC.name)]


def text(field: str, limit: int, asking_page: str) -> str:
    typed = tidy(request.form.get(field, ""))
    if length(typed) > limit:
        message = ngettext(
            "That is too long: the limit is %(count)s character.",
            "That is too long: the limit is %(count)s characters.",
            limit,
        )
        ask_again(message, asking_page, field)
    return typed


def required_text(field: str, hint: str, asking_page: str) -> str:
    """The field's text, which is asked for again if empty. `hint` is a sentence that says what to type."""
    if field not in request.form:
        abort(400)
    typed = text(field, MAX_TYPED_LENGTH, asking_page)
    return typed or ask_again(sentences(_("Nothing was entered."), hint), asking_page, field)


def own_fields() -> dict[str, str]:
    """What the form sent, without the fields that the `form` macro adds each time it is drawn."""
    return {name: value for name, value in request.form.items() if name not in ("csrf_token", "once")}


def _worth_keeping(asked_about: str) -> dict[str, str]:
    """As many fields as fit, each cut short: the one that is asked about, and then the shortest first."""
    sent = {name: value[:MAX_TYPED_LENGTH] for name, value in own_fields().items()}
    fields = {asked_about: sent.pop(asked_about)} if asked_about in sent else {}
    for name, value in sorted(sent.items(), key=lambda field: len(field[0] + field[1])):
        if len(repr(fields | {name: value}).encode()) <= MOST_KEPT:
            fields[name] = value
    return fields
