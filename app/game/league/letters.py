"""Throws as letters, one for each match, and what becomes of one that is no gesture."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from app.game.bout import LETTERS, Bout
from app.game.match import Score
from app.game.rules import GESTURES, what_beats

FORFEIT = "?"
GESTURE_OF = {letter: gesture for gesture, letter in LETTERS.items()}

_AS_SENT = {typed: letter for letter in GESTURE_OF for typed in (letter, letter.lower())}
_LOSES_TO = {LETTERS[what_beats(gesture)]: LETTERS[gesture] for gesture in GESTURES}
# What a round adds to the score of the side whose letter comes first.
NET = {
    (mine, theirs): (_LOSES_TO[mine] == theirs) - (_LOSES_TO[theirs] == mine)
    for mine in GESTURE_OF
    for theirs in GESTURE_OF
}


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


def score_in(rounds: Sequence[Exchange]) -> Score:
    """A bot's score over all the matches in these rounds."""
    mine, theirs = "".join(round.mine for round in rounds), "".join(round.theirs for round in rounds)
    nets = Counter(map(NET.__getitem__, zip(mine.upper(), theirs, strict=True)))
    return Score(nets[1], nets[-1], nets[0])


def bout_in(rounds: Sequence[Exchange], match: int) -> Bout:
    """One of the matches in these rounds."""
    mine = "".join([round.mine[match] for round in rounds])
    return Bout(mine.upper(), "".join([round.theirs[match] for round in rounds]), sum(map(str.islower, mine)))
