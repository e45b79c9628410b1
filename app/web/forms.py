"""Reading forms. A value that no form offers is a 400; one that a person mistyped is asked again."""

import re
from collections.abc import Collection, Iterable
from typing import NoReturn

from flask import abort, flash, get_flashed_messages, redirect, request
from werkzeug import Response

from app.game.entries import MAX_ENTRY_LENGTH, read_gesture
from app.game.formats import FORMATS, Format
from app.game.match import Throw
from app.game.rules import GESTURES
from app.game.text import length, tidy
from app.web.player import rng


def see(url: str) -> Response:
    return redirect(url, 303)


def ask_again(message: str, asking_page: str) -> NoReturn:
    get_flashed_messages()  # only the latest question stands
    flash(message)
    abort(see(asking_page))


def format_options(names: Iterable[str]) -> list[tuple[str, str, str]]:
    return [(name, FORMATS[name].title, FORMATS[name].ending) for name in names]


def number(field: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", request.form[field]):
        abort(400)
    return int(request.form[field])


def choice(field: str, offered: Collection[str], default: str | None = None) -> str:
    value = request.form.get(field, default)
    if value is None or value not in offered:
        abort(400)
    return value


def text(field: str, what: str, limit: int, asking_page: str) -> str:
    typed = tidy(request.form.get(field, ""))
    if length(typed) > limit:
        ask_again(f"That {what} is too long: the limit is {limit} characters.", asking_page)
    return typed


def entry(field: str, expected: str, asking_page: str) -> str:
    if field not in request.form:
        abort(400)
    typed = text(field, "entry", MAX_ENTRY_LENGTH, asking_page)
    return typed or ask_again(f"Nothing was entered. Type {expected}.", asking_page)


def throw_or_wrong_entry(format: Format, asking_page: str, *, may_randomise: bool) -> Throw | str:
    if "randomise" in request.form:
        choice("randomise", ["yes"] if may_randomise else [])
        return Throw(rng.choice(GESTURES), randomised=True)
    typed = entry("gesture", "rock, paper or scissors", asking_page)
    gesture = read_gesture(typed, forgive_spelling=format.forgives_spelling)
    return Throw(gesture) if gesture else typed


def throw(asking_page: str, *, may_randomise: bool = False) -> Throw:
    """Away from solo play, a wrong entry is always asked again, as in a single round."""
    format = FORMATS["single"]
    sent = throw_or_wrong_entry(format, asking_page, may_randomise=may_randomise)
    return sent if isinstance(sent, Throw) else refuse_wrong_entry(format, sent, asking_page)


def refuse_wrong_entry(format: Format, typed: str, asking_page: str) -> NoReturn:
    ask_again(f"{format.wrong_entry_message.format(entry=typed)}. Type rock, paper or scissors.", asking_page)
