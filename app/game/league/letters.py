"""Throws as letters, one for each match, and what becomes of one that is no gesture."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from app.game.bout import LETTERS, Bout
from app.game.rules import GESTURES, what_beats

FORFEIT = "?"
GESTURE_OF = {letter: gesture for gesture, letter in LETTERS.items()}

_AS_SENT = {typed: letter for letter in GESTURE_OF for typed in (letter, letter.lower())}
_LOSES_TO = {LETTERS[what_beats(gesture)]: LETTERS[gesture] for gesture in GESTURES}


class Exchange(NamedTuple):
    """One bot's finished round, with a letter for each match. A small one in `mine` marks a forfeit."""

    mine: str
    theirs: str


def read(sent: str, matches: int) -> str:
    """A program's throws, as a capital or a FORFEIT for each match. A wrong length forfeits them all."""
    if len(sent) != matches:
        return FORFEIT * matches
    return "".join(_AS_SENT.get(character, FORFEIT) for character in sent)


def settle(one: str, other: str, rng: Random) -> tuple[str, str]:
    """Two throws as they are recorded. A forfeit loses, and two tie on a gesture that is drawn by lot."""
    if one == other == FORFEIT:
        drawn = LETTERS[rng.choice(GESTURES)].lower()
        return drawn, drawn
    if one == FORFEIT:
        return _LOSES_TO[other].lower(), other
    if other == FORFEIT:
        return one, _LOSES_TO[one].lower()
    return one, other


def bout_in(rounds: Sequence[Exchange], match: int) -> Bout:
    """One of the matches in these rounds."""
    return _bout(
        "".join([each.mine[match] for each in rounds]), "".join([each.theirs[match] for each in rounds])
    )


def all_in(rounds: Sequence[Exchange]) -> Bout:
    """All the matches in these rounds, as if they were one."""
    return _bout("".join(each.mine for each in rounds), "".join(each.theirs for each in rounds))


def _bout(mine: str, theirs: str) -> Bout:
    forfeited = () if mine.isupper() else tuple(at for at, letter in enumerate(mine) if letter.islower())
    return Bout(mine.upper(), theirs, len(forfeited), forfeited)
