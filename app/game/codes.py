"""The codes and keys in links, and reading them however they arrive."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from urllib.parse import unquote

import regex

from app.game.lookalikes import lookalikes
from app.game.text import bare

# The characters of a code. It has no look-alikes (0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels,
# so that a code spells no rude word.
ALPHABET = "234679CDFHJKMNPRTWXY"
ROOM_CODE_LENGTH = 6
DUEL_CODE_LENGTH = 12  # 51 bits: nobody types it, and nobody may guess it
TOKEN_LENGTH = 16  # 69 bits, in a link that may be typed into a computer with no camera

_CODE = regex.compile(rf"[{ALPHABET}]{{{ROOM_CODE_LENGTH}}}|[{ALPHABET}]{{{DUEL_CODE_LENGTH}}}")
# Where a link has its code. Every kind of link has one letter before it.
_PLACE_IN_LINK = regex.compile(r"(?<=/[a-z]/|/join/|[?&]code=)[^/?&#]+", regex.IGNORECASE)
_PARAMETERS = regex.compile(r"[?&#][^\s=]*=\S*")
# A run of digits and cased letters. Scripts without capitals may put no space between a word and the code.
_WORD = regex.compile(r"[\p{Cased}\d]+")
# A key: 16 bytes in URL-safe Base64. Only its length tells its own - or _ from punctuation after it.
_KEY = regex.compile(r"[^\w-]*((?:[\w-] ?){21}[\w-])(?![^\W_])", regex.ASCII)


def new_code(rng: Random, length: int) -> str:
    return "".join(rng.choices(ALPHABET, k=length))


def read_code(typed: str) -> str:
    """The code in a part of a path, a whole link or a sentence. Empty if there is none."""
    if _CODE.fullmatch(typed):
        return typed
    text = unmangled(typed)
    places = _PLACE_IN_LINK.findall(text) or [_PARAMETERS.sub("", text)]
    return max((code for place in places for code in _codes_in(place)), key=len, default="")


def read_key(typed: str) -> str:
    """The key of a private link, without whatever has stuck to it. Empty if there is none."""
    found = _KEY.match(unmangled(typed))
    return found[1].replace(" ", "") if found else ""


def token_from(secret: bytes) -> str:
    return new_code(Random(secret), TOKEN_LENGTH)


def read_token(typed: str) -> str:
    """The token that the text begins with, in any case and without whatever has stuck to it."""
    letters = "".join(_WORD.findall(unmangled(typed).upper()))
    return "".join(map(_as_in_a_code, letters[:TOKEN_LENGTH]))


def unmangled(link: str) -> str:
    """The link without the escapes that mail filters add, full-width forms or anything invisible."""
    return bare(unicodedata.normalize("NFKC", unquote(link)))


def _codes_in(text: str) -> Iterator[str]:
    """The codes in the text, even if typed in groups. The last comes first: "Room 7" may go before it."""
    words = ["".join(map(_as_in_a_code, word)) for word in _WORD.findall(text.upper())]
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - DUEL_CODE_LENGTH), end):
            if _CODE.fullmatch(code := "".join(words[start:end])):
                yield code


@lru_cache(maxsize=1024)
def _as_in_a_code(char: str) -> str:
    if char.isdecimal():
        return str(int(char))
    return min(lookalikes(char).intersection(ALPHABET), default=char)
