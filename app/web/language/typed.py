"""Typed words and shortcut keys, for the page's language and the labels that the catalogues give buttons."""

from functools import lru_cache
from gettext import NullTranslations

from flask import current_app

from app.game import typed as reading
from app.game.rules import LIZARD_SPOCK, Gesture, Rules
from app.game.typed import Vocabulary
from app.web.language import _, language, speaking
from app.web.language.labels import gesture_name


def read_gesture(typed: str, rules: Rules, *, forgive_spelling: bool) -> Gesture | None:
    return reading.read_gesture(typed, rules, forgive_spelling=forgive_spelling, vocabulary=vocabulary())


def read_answer(typed: str) -> bool | None:
    return reading.read_answer(typed, vocabulary())


def shortcut(gesture: Gesture) -> str:
    return vocabulary().keys[gesture]


def vocabulary() -> Vocabulary:
    return _vocabulary(language(), *current_app.extensions["catalogues"].items())


@lru_cache(maxsize=32)
def _vocabulary(own: str, *catalogues: tuple[str, NullTranslations]) -> Vocabulary:
    gestures, answers = {}, {}
    for code, _catalogue in catalogues:
        with speaking(code):
            gestures[code] = {gesture_name(gesture): gesture for gesture in LIZARD_SPOCK.gestures}
            answers[code] = {_("Yes"): True, _("No"): False}
    return Vocabulary.of(own, gestures, answers)
