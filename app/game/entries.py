"""Reading what people type."""

import re
import unicodedata

from app.game.rules import CLASSIC, LIZARD_SPOCK, Gesture, Rules

MAX_ENTRY_LENGTH = 100

# S was taken by the time Spock arrived.
INITIALS = dict(zip(LIZARD_SPOCK.gestures, "rpslk", strict=True))

_EMOJI = {
    Gesture.ROCK: "🪨🗿✊👊🤛🤜",
    Gesture.PAPER: "📄📃📜📝📰🗞🧻✋🖐🤚",
    Gesture.SCISSORS: "✂✌",
    Gesture.LIZARD: "🦎",
    Gesture.SPOCK: "🖖",
}
_EMOJI_AS_WORDS = {ord(emoji): f" {gesture} " for gesture, offered in _EMOJI.items() for emoji in offered}
_GESTURES = {
    **{gesture.value: gesture for gesture in LIZARD_SPOCK.gestures},
    **{initial: gesture for gesture, initial in INITIALS.items()},
    "scissor": Gesture.SCISSORS,
}
_FIRST_TWO_LETTERS = {gesture[:2]: gesture for gesture in LIZARD_SPOCK.gestures}
_ANSWERS = {"yes": True, "y": True, "no": False, "n": False}


def read_gesture(typed: str, rules: Rules = CLASSIC, *, forgive_spelling: bool = False) -> Gesture | None:
    gesture = _named_gesture(typed, forgive_spelling)
    return gesture if gesture in rules.gestures else None


def read_answer(typed: str) -> bool | None:
    return _ANSWERS.get(" ".join(_words(typed)))


def _named_gesture(typed: str, forgive_spelling: bool) -> Gesture | None:
    words = _words(typed.translate(_EMOJI_AS_WORDS))
    # Phone keyboards offer the emoji after the word, so an entry may name its gesture twice.
    named = {_GESTURES.get(word) for word in words}
    if len(named) == 1 and None not in named:
        return named.pop()
    return _FIRST_TWO_LETTERS.get(words[0][:2]) if forgive_spelling and words else None


def _words(typed: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", typed).casefold())
