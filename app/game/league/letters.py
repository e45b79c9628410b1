"""Throws as letters, one for each match, and what becomes of one that is no gesture."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from app.game.bot_match import LETTERS, BotMatch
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


def bot_match_in(rounds: Sequence[Exchange], match: int) -> BotMatch:
    """One of the matches in these rounds."""
    return _bot_match(
        "".join([each.mine[match] for each in rounds]), "".join([each.theirs[match] for each in rounds])
    )


def all_in(rounds: Sequence[Exchange]) -> BotMatch:
    """All the matches in these rounds, as if they were one."""
    return _bot_match("".join(each.mine for each in rounds), "".join(each.theirs for each in rounds))


def _bot_match(mine: str, theirs: str) -> BotMatch:
    forfeited = () if mine.isupper() else tuple(at for at, letter in enumerate(mine) if letter.islower())
    return BotMatch(mine.upper(), theirs, len(forfeited), forfeited)
