"""A long match between two bots, kept as a letter for each throw."""

from collections import Counter
from dataclasses import dataclass

from app.game.match import Round, Score
from app.game.rules import GESTURES, Gesture, judge

LETTERS = {gesture: gesture[0].upper() for gesture in GESTURES}
_GESTURES = {letter: gesture for gesture, letter in LETTERS.items()}
# What a round adds to the score of the side whose letter comes first.
NET = {
    (LETTERS[mine], LETTERS[theirs]): Score().after(judge(mine, theirs)).net
    for mine in GESTURES
    for theirs in GESTURES
}


@dataclass(frozen=True, slots=True)
class BotMatch:
    """It is told from one side, whose `throws` read like "RRPS"."""

    throws: str = ""
    opponent_throws: str = ""
    forfeits: int = 0  # how many of its `throws` stand in for a program's that were no gestures
    forfeited: tuple[int, ...] = ()  # which rounds those were, from 0. Version 1.2 did not note that

    @property
    def gestures(self) -> list[tuple[Gesture, Gesture]]:
        letters = zip(self.throws, self.opponent_throws, strict=True)
        return [(_GESTURES[mine], _GESTURES[theirs]) for mine, theirs in letters]

    @property
    def rounds(self) -> list[Round]:
        return [Round(mine, theirs) for mine, theirs in self.gestures]

    @property
    def score(self) -> Score:
        nets = Counter(map(NET.__getitem__, zip(self.throws, self.opponent_throws, strict=True)))
        return Score(nets[1], nets[-1], nets[0])

    @property
    def net(self) -> int:
        return self.score.net
