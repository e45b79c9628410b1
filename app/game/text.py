"""Typed text as a reader sees it."""

import unicodedata

import regex

MOST_STACKED_MARKS = 5  # Burmese needs as many
LONGEST_CHARACTER = 12  # in code points; the longest emoji has 10

# A character that draws nothing. An empty Braille cell is one, though Unicode counts it as a symbol.
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\N{BRAILLE PATTERN BLANK}]"
_VISIBLE = rf"[^\s{_INVISIBLE}]"
_FLAG = r"\N{WAVING BLACK FLAG}[\p{Block=Tags}--\N{CANCEL TAG}]{3,6}\N{CANCEL TAG}"
_SHAPED = rf"""
    {_VISIBLE} [\p{{Variation_Selector}}\N{{COMBINING GRAPHEME JOINER}}\N{{MONGOLIAN VOWEL SEPARATOR}}]?
    # Persian, Indic scripts and emoji need a joiner inside a word, and the first two also at its end.
    (?: \p{{Join_Control}} (?: (?={_VISIBLE}) | (?<=[\p{{ccc=Virama}}\p{{Arabic}}].) ) )?
"""
_SHOWN = regex.compile(rf"{_FLAG} | {_SHAPED} | \s", regex.V1 | regex.VERBOSE)
_INK = regex.compile(rf"{_FLAG}|{_VISIBLE}|\s", regex.V1)
_MARK = r"[\p{Mn}\p{Me}]\p{Cf}*"
_STACK = regex.compile(rf"((?:{_MARK}){{{MOST_STACKED_MARKS}}})(?:{_MARK})+")
_OUTSIDE_HAN = regex.compile(r"\P{Han}+")
_LOOSE_MARKS = regex.compile(r"^[\p{M}\p{Cf}\s]+")
_CHARACTER = regex.compile(r"\X")


def tidy(typed: str) -> str:
    """The text as it can be shown and stored: one line, single spaces, and no towers of marks.

    Invisible characters stay only where they shape a visible one.
    """
    # Composing would swap the variant ideographs in some Japanese names for the common ones.
    composed = _OUTSIDE_HAN.sub(lambda run: unicodedata.normalize("NFC", run[0]), _shown(typed))
    on_letters = _LOOSE_MARKS.sub("", composed)
    return " ".join(_shown(_STACK.sub(r"\1", on_letters)).split())


def bare(text: str) -> str:
    """The text without any invisible character, even one that shapes another. Flags stay whole."""
    return " ".join("".join(_INK.findall(text)).split())


def length(text: str) -> int:
    """How many characters a reader sees. An endless chain of joined ones does not pass for one."""
    return sum(len(range(0, len(character), LONGEST_CHARACTER)) for character in _CHARACTER.findall(text))


def _shown(text: str) -> str:
    return "".join(_SHOWN.findall(text))
