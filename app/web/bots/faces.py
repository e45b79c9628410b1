"""A bot's face. It follows from the name alone, so it says nothing of the rules."""

import hashlib
from typing import NamedTuple

from app.game.nicknames import nickname_key

_COLOURS = ("#ff9270", "#7fcdff", "#ffd043", "#a9e05f", "#cdb0ff", "#ff8fa3", "#5fe0a5", "#c4c1dc")
# The outlines of each part, in a square of 120. `templates/macros/art.html` puts them together.
_HEADS = (
    "M26 34H94Q104 34 104 44V98Q104 108 94 108H26Q16 108 16 98V44Q16 34 26 34Z",
    "M16 108V74Q16 34 60 34T104 74V108Z",
    "M36 34H84L108 70 88 108H32L12 70Z",
    "M14 34H106L97 100Q96 108 87 108H33Q24 108 23 100Z",
    "M60 34Q108 34 108 72T60 110Q12 110 12 72T60 34Z",
)
_TOPS = (
    "M60 34V22M60 22a8 8 0 1 1 .1 0Z",
    "M46 36 38 21a6 6 0 1 1 .1 0M74 36 82 21a6 6 0 1 1 .1 0",
    "M40 38 38 14 50 24 60 10 70 24 82 14 80 38Z",
    "M60 34V20M60 20Q46 8 32 16Q46 28 60 20Q74 8 88 16Q74 28 60 20",
    "M44 36V28a16 16 0 0 1 32 0V36Z",
)
# The whites, and then the pupils.
_EYES = (
    ("M43 74a11 11 0 1 1 .1 0ZM77 74a11 11 0 1 1 .1 0Z", "M45 63v1M75 63v1"),
    ("M38 53H82a10 10 0 0 1 0 20H38a10 10 0 0 1 0-20Z", "M43 63h4M73 63h4"),
    ("M60 78a15 15 0 1 1 .1 0Z", "M60 61v4"),
    ("M31 52 54 59V74H31ZM89 52 66 59V74H89Z", "M44 66v.1M76 66v.1"),
    ("M45 76a13 13 0 1 1 .1 0ZM79 72a8 8 0 1 1 .1 0Z", "M47 63v1M79 64v.1"),
)
_MOUTHS = (
    "M42 86H78V98H42ZM54 86V98M66 86V98",
    "M44 86H76Q74 100 60 100T44 86Z",
    "M42 90 78 85Q76 99 62 99Q48 99 42 90Z",
    "M60 99a7 6 0 1 1 .1 0Z",
    "M42 87H78L72 98 66 87 60 98 54 87 48 98Z",
)


class Face(NamedTuple):
    colour: str
    top_colour: str
    head: str
    top: str
    whites: str
    pupils: str
    mouth: str


def face_of(name: str) -> Face:
    colour, other, head, top, eyes, mouth = hashlib.sha256(nickname_key(name).encode()).digest()[:6]
    return Face(
        _COLOURS[colour % len(_COLOURS)],
        _COLOURS[other % len(_COLOURS)],
        _HEADS[head % len(_HEADS)],
        _TOPS[top % len(_TOPS)],
        *_EYES[eyes % len(_EYES)],
        _MOUTHS[mouth % len(_MOUTHS)],
    )
