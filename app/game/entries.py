"""Reading what people type."""

import re
import unicodedata

from app.game.rules import Gesture

MAX_ENTRY_LENGTH = 100

_EMOJI = {Gesture.ROCK: "🪨🗿✊👊🤛🤜", Gesture.PAPER: "📄📃📜📝📰🗞🧻✋🖐🤚", Gesture.SCISSORS: "✂✌"}
_EMOJI_AS_WORDS = {ord(emoji): f" {gesture} " for gesture, offered in _EMOJI.items() for emoji in offered}
_GESTURES = {
    "rock": Gesture.ROCK,
    "r": Gesture.ROCK,
    "paper": Gesture.PAPER,
    "p": Gesture.PAPER,
    "scissors": Gesture.SCISSORS,
    "scissor": Gesture.SCISSORS,
    "s": Gesture.SCISSORS,
}
_FIRST_TWO_LETTERS = {gesture[:2]: gesture for gesture in Gesture}
_ANSWERS = {"yes": True, "y": True, "no": False, "n": False}


def read_gesture(typed: str, *, forgive_spelling: bool = False) -> Gesture | None:
    words = _words(typed.translate(_EMOJI_AS_WORDS))
    # Phone keyboards offer the emoji after the word, so an entry may name its gesture twice.
    named = {_GESTURES.get(word) for word in words}
    if len(named) == 1 and None not in named:
        return named.pop()
    return _FIRST_TWO_LETTERS.get(words[0][:2]) if forgive_spelling and words else None


def read_answer(typed: str) -> bool | None:
    return _ANSWERS.get(" ".join(_words(typed)))


def _words(typed: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", typed).casefold())
