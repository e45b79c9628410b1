"""Reading what people type."""

import string
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

import regex

from app.game import words
from app.game.rules import CLASSIC, LIZARD_SPOCK, Gesture, Rules

T = TypeVar("T")

MAX_TYPED_LENGTH = 100

# The letter that stands for each gesture. S was taken by the time Spock arrived.
INITIALS = dict(zip(LIZARD_SPOCK.gestures, "rpslk", strict=True))

_EMOJI = {
    Gesture.ROCK: "🪨🗿✊👊🤛🤜",
    Gesture.PAPER: "📄📃📜📝📰🗞🧻✋🖐🤚",
    Gesture.SCISSORS: "✂✌",
    Gesture.LIZARD: "🦎",
    Gesture.SPOCK: "🖖",
}
_EMOJI_AS_WORDS = {ord(emoji): f" {gesture} " for gesture, offered in _EMOJI.items() for emoji in offered}
_ENGLISH = {gesture.value: gesture for gesture in LIZARD_SPOCK.gestures}
_BY_INITIAL = {initial: gesture for gesture, initial in INITIALS.items()}
_ORNAMENT = regex.compile(r"[\p{M}\p{Cf}\N{ARABIC TATWEEL}]")
_WORD = regex.compile(r"[\p{L}\p{N}]+")


@dataclass(frozen=True)
class Vocabulary:
    """The whole words that count on a page, as `_folded` leaves them."""

    gestures: Mapping[str, Gesture]
    answers: Mapping[str, bool]
    own: Mapping[str, Gesture]  # the page's language's words, where they are not the English ones
    keys: Mapping[Gesture, str]  # shortcuts
    beginnings: Mapping[str, Gesture]  # the first two letters by which a spelling is forgiven

    @classmethod
    def of(
        cls,
        language: str,
        gesture_labels: Mapping[str, Mapping[str, Gesture]],
        answer_labels: Mapping[str, Mapping[str, bool]],
    ) -> "Vocabulary":
        """A language's vocabulary, given the buttons' labels by language. In a clash, its own label wins."""
        labels = gesture_labels.get(language, {})
        spoken = _merged(words.GESTURES.get(language, {}), labels)
        own = {word: gesture for word, gesture in spoken.items() if word not in _ENGLISH}
        # Buttons send the English words, so nothing may take those over.
        gestures = _merged(
            words.OTHER_GESTURES, *gesture_labels.values(), *words.GESTURES.values(), labels, _ENGLISH
        )
        own_answers = _merged(answer_labels.get(language, {}))
        answers = _merged(*answer_labels.values(), words.ANSWERS, _by_beginning(own_answers, 1), own_answers)
        return cls(gestures, answers, own, _keys(own), _by_beginning(_ENGLISH, 2) | _by_beginning(own, 2))

    def with_initial(self, typed: str, rules: Rules) -> list[Gesture]:
        """The gestures that a single letter could mean, in the page's language or in English."""
        letter = " ".join(_words_in(typed))
        if len(letter) != 1 or letter in self.gestures:
            return []
        meant = [*_starting_with(letter, self.own), _BY_INITIAL.get(letter)]
        return [gesture for gesture in rules.gestures if gesture in meant]


def _folded(typed: str) -> str:
    """The typed words, without case, accents, vowel marks or punctuation."""
    letters = _ORNAMENT.sub("", unicodedata.normalize("NFKD", typed).casefold())
    # Many leave the dots off an Arabic word's last letter.
    return " ".join(_WORD.findall(letters)).replace("\N{ARABIC LETTER TEH MARBUTA}", "\N{ARABIC LETTER HEH}")


def _merged(*tables: Mapping[str, T]) -> dict[str, T]:
    return {
        folded: meaning for table in tables for word, meaning in table.items() if (folded := _folded(word))
    }


def _by_beginning(meanings: Mapping[str, T], letters: int) -> dict[str, T]:
    """The meanings by their words' first letters, wherever those tell them apart."""
    found = {(word[:letters], meaning) for word, meaning in meanings.items()}
    shared = Counter(beginning for beginning, _ in found)
    return {beginning: meaning for beginning, meaning in found if shared[beginning] == 1}


def _starting_with(letter: str, own: Mapping[str, Gesture]) -> list[Gesture]:
    return [gesture for word, gesture in own.items() if word.startswith(letter)]


def _keys(own: Mapping[str, Gesture]) -> dict[Gesture, str]:
    """Each gesture's key: its English initial or, if that begins another's name, a free letter of its own."""
    keys = dict(INITIALS)
    for gesture, initial in INITIALS.items():
        name = "".join(word for word, named in own.items() if named is gesture)
        free = set(string.ascii_lowercase) - {*keys.values(), "y", "n"}
        letters = [initial, *(letter for letter in name if letter in free), *sorted(free)]
        keys[gesture] = next(letter for letter in letters if set(_starting_with(letter, own)) <= {gesture})
    return keys


WITHOUT_LABELS = Vocabulary.of("en", {}, {})


def read_gesture(
    typed: str,
    rules: Rules = CLASSIC,
    *,
    forgive_spelling: bool = False,
    vocabulary: Vocabulary = WITHOUT_LABELS,
) -> Gesture | None:
    gesture = vocabulary.gestures.get(_folded(typed.translate(_EMOJI_AS_WORDS)))
    gesture = gesture or _named_gesture(typed, rules, forgive_spelling, vocabulary)
    return gesture if gesture in rules.gestures else None


def read_answer(typed: str, vocabulary: Vocabulary = WITHOUT_LABELS) -> bool | None:
    return vocabulary.answers.get(_folded(typed))


def _named_gesture(
    typed: str, rules: Rules, forgive_spelling: bool, vocabulary: Vocabulary
) -> Gesture | None:
    entered = _words_in(typed)
    # Phone keyboards offer the emoji after the word, so what is typed may name its gesture twice.
    meanings = [{vocabulary.gestures.get(word), *vocabulary.with_initial(word, rules)} for word in entered]
    named = [gesture for gesture in Gesture if meanings and all(gesture in each for each in meanings)]
    if len(named) == 1:
        return named[0]
    # "Parar" begins as paper does, and means stop.
    if not forgive_spelling or not entered or entered[0] in vocabulary.answers:
        return None
    return vocabulary.beginnings.get(entered[0][:2])


def _words_in(typed: str) -> list[str]:
    """The folded words, with emoji spelt out and without an article."""
    entered = _folded(typed.translate(_EMOJI_AS_WORDS)).split()
    if len(entered) > 1 and entered[0] in words.ARTICLES:
        return entered[1:]
    return [word.removeprefix(words.ARABIC_ARTICLE) for word in entered]
