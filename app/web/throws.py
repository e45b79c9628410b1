"""Reading a throw from a form: a button, a typed word, or a request for a random one."""

from typing import NoReturn

from flask import request
from werkzeug import Response

from app.game.match import Throw
from app.game.rules import LIZARD_SPOCK, Gesture, Rules
from app.game.text import tidy
from app.web.chance import rng
from app.web.forms import ask_again, choice, number, required_text, see
from app.web.language import _, player_name, sentences
from app.web.language.labels import gesture_name
from app.web.language.typed import read_answer, read_gesture, vocabulary


def read(asking_page: str, rules: Rules, *, may_randomise: bool = False, may_choose: bool = True) -> Throw:
    """The form's throw. Away from solo play, text that names no gesture is always asked again."""
    if not may_choose:
        choice("randomise", ["yes"])
    sent = read_or_wrong_entry(asking_page, rules, may_randomise=may_randomise or not may_choose)
    return sent if isinstance(sent, Throw) else refuse_wrong_entry(sent, asking_page, rules)


def read_or_wrong_entry(
    asking_page: str,
    rules: Rules,
    *,
    may_randomise: bool,
    forgive_spelling: bool = False,
    or_yes: bool = False,
) -> Throw | str:
    """`or_yes` says that the page also asks "Play again?", so that a letter may stand for Yes."""
    if "randomise" in request.form:
        choice("randomise", ["yes"] if may_randomise else [])
        return Throw(rules.draw(rng), randomised=True)
    if (button := request.form.get("gesture")) in rules.gestures:
        return Throw(Gesture(button))
    typed = required_text("gesture", _gesture_hint(rules), asking_page)
    _ask_if_unclear(typed, asking_page, rules, or_yes=or_yes)
    gesture = read_gesture(typed, rules, forgive_spelling=forgive_spelling)
    return Throw(gesture) if gesture else typed


def _ask_if_unclear(typed: str, asking_page: str, rules: Rules, *, or_yes: bool) -> None:
    meanings = [gesture_name(gesture) for gesture in vocabulary().with_initial(typed, rules)]
    if or_yes and read_answer(typed):
        meanings.append(_("Yes"))
    if len(meanings) > 1:
        # Translators: For an initial such as P in Spanish, where it could be Piedra or Papel.
        message = _(
            "“%(entry)s” could mean %(first)s or %(second)s. Type the whole word.",
            entry=player_name(typed),
            first=meanings[0],
            second=meanings[1],
        )
        ask_again(message, asking_page, "gesture")


def refuse_wrong_entry(typed: str, asking_page: str, rules: Rules, *, forgiving: bool = False) -> NoReturn:
    if forgiving:
        refusal = _("Invalid entry: %(entry)s.", entry=player_name(typed))
    else:
        refusal = _("Illegal choice: %(entry)s.", entry=player_name(typed))
    ask_again(sentences(refusal, _gesture_hint(rules)), asking_page, "gesture")


def answer_stale(page: str, counted: Throw | str | None, counted_turn: int) -> Response:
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
