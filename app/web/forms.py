"""Reading forms. A value that no form offers is a 400; one that a person mistyped is asked again."""

import re
from collections.abc import Collection
from typing import NoReturn, cast
from urllib.parse import parse_qsl, urlencode

from flask import abort, flash, get_flashed_messages, request
from werkzeug import Response

from app.game.match import Throw
from app.game.rules import CLASSIC, LIZARD_SPOCK, RULES, Gesture, Rules
from app.game.text import length, tidy
from app.game.typed import MAX_TYPED_LENGTH
from app.web.language import _, ngettext, player_name, sentences, without_markup
from app.web.language.labels import gesture_name
from app.web.language.typed import read_gesture, vocabulary
from app.web.player import rng


def see(url: str) -> Response:
    return Response(status=303, headers={"Location": url})


def ask_again(message: str, asking_page: str, field: str = "") -> NoReturn:
    """Go back with a message about this field. Its category carries the form as sent, for `kept`."""
    sent = {name: value for name, value in request.form.items() if name != "csrf_token"}
    get_flashed_messages()  # only the latest question stands
    flash(without_markup(message), urlencode(sent | {"asked_about": field}))
    abort(see(asking_page))


def kept(field: str, default: object = "") -> object:
    """What to fill a field with: what was sent, if its form is being asked again."""
    questions = cast(list[tuple[str, str]], get_flashed_messages(with_categories=True))
    sent = dict(parse_qsl(questions[-1][0], keep_blank_values=True)) if questions else {}
    return sent.get(field, default)


def asked_about(field: str) -> bool:
    return kept("asked_about") == field


def number(field: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", request.form[field]):
        abort(400)
    return int(request.form[field])


def once() -> str | None:
    """What tells this form from any other, if it has the field that the macro of this name draws."""
    sent = request.form.get("once")
    if sent is not None and not re.fullmatch(r"[0-9a-f]{16}", sent):
        abort(400)
    return sent


def choice(field: str, offered: Collection[str], default: str | None = None) -> str:
    value = request.form.get(field, default)
    if value is None or value not in offered:
        abort(400)
    return value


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


def throw(asking_page: str, rules: Rules, *, may_randomise: bool = False, may_choose: bool = True) -> Throw:
    """The form's throw. Away from solo play, text that names no gesture is always asked again."""
    if not may_choose:
        choice("randomise", ["yes"])
    sent = throw_or_wrong_entry(asking_page, rules, may_randomise=may_randomise or not may_choose)
    return sent if isinstance(sent, Throw) else refuse_wrong_entry(sent, asking_page, rules)


def throw_or_wrong_entry(
    asking_page: str, rules: Rules, *, may_randomise: bool, forgive_spelling: bool = False
) -> Throw | str:
    if "randomise" in request.form:
        choice("randomise", ["yes"] if may_randomise else [])
        return Throw(rules.draw(rng), randomised=True)
    if (button := request.form.get("gesture")) in rules.gestures:
        return Throw(Gesture(button))
    typed = required_text("gesture", _gesture_hint(rules), asking_page)
    if meanings := vocabulary().unclear_initial(typed, rules):
        first, second = map(gesture_name, meanings)
        # Translators: For an initial such as P in Spanish, where it could be Piedra or Papel.
        message = _(
            "“%(entry)s” could mean %(first)s or %(second)s. Type the whole word.",
            entry=player_name(typed),
            first=first,
            second=second,
        )
        ask_again(message, asking_page, "gesture")
    gesture = read_gesture(typed, rules, forgive_spelling=forgive_spelling)
    return Throw(gesture) if gesture else typed


def refuse_wrong_entry(typed: str, asking_page: str, rules: Rules, *, forgiving: bool = False) -> NoReturn:
    if forgiving:
        refusal = _("Invalid entry: %(entry)s.", entry=player_name(typed))
    else:
        refusal = _("Illegal choice: %(entry)s.", entry=player_name(typed))
    ask_again(sentences(refusal, _gesture_hint(rules)), asking_page, "gesture")


def stale_throw(page: str, counted: Throw | str | None, counted_turn: int) -> Response:
    """Answer a throw that is not awaited. `counted` is the player's latest, sent with `counted_turn`.

    A retry sends that very throw again, and needs no word: the page shows what it did.
    """
    if number("turn") != counted_turn or not _repeats(counted):
        ask_again(_("That round was already played."), page)
    return see(page)


def _repeats(counted: Throw | str | None) -> bool:
    typed = tidy(request.form.get("gesture", ""))
    if not isinstance(counted, Throw):
        return typed == counted
    if "randomise" in request.form:
        return counted.randomised
    gesture = read_gesture(typed, LIZARD_SPOCK, forgive_spelling=True)
    return not counted.randomised and gesture is counted.gesture


def _gesture_hint(rules: Rules) -> str:
    if Gesture.SPOCK in rules.gestures:
        return _("Type rock, paper, scissors, lizard or Spock.")
    return _("Type rock, paper or scissors.")
