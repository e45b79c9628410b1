"""A bout: a long match between two bots, kept as a letter for each throw."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from app.game.match import Round, Score
from app.game.rules import GESTURES, Gesture, Outcome, judge
from app.game.strategies import Strategy

LETTERS = {gesture: gesture[0].upper() for gesture in GESTURES}
_GESTURES = {letter: gesture for gesture, letter in LETTERS.items()}


@dataclass(frozen=True, slots=True)
class Bout:
    """It is told from one side, whose `throws` read like "RRPS"."""

    throws: str = ""
    opponent_throws: str = ""
    forfeits: int = 0  # how many of its `throws` stand in for a program's that were no gestures

    @classmethod
    def play(cls, rng: Random, own: Strategy, opponent: Strategy, rounds: int) -> "Bout":
        bout = cls()
        for _ in range(rounds):
            mine, theirs = own.choose(rng), opponent.choose(rng)
            own.observe(theirs, mine)
            opponent.observe(mine, theirs)
            bout = bout.after(mine, theirs)
        return bout

    def after(self, mine: Gesture, theirs: Gesture) -> "Bout":
        return Bout(self.throws + LETTERS[mine], self.opponent_throws + LETTERS[theirs])

    @property
    def gestures(self) -> list[tuple[Gesture, Gesture]]:
        letters = zip(self.throws, self.opponent_throws, strict=True)
        return [(_GESTURES[mine], _GESTURES[theirs]) for mine, theirs in letters]

    @property
    def rounds(self) -> list[Round]:
        return [Round(mine, theirs) for mine, theirs in self.gestures]

    @property
    def score(self) -> Score:
        outcomes = Counter(judge(mine, theirs) for mine, theirs in self.gestures)
        return Score(outcomes[Outcome.WIN], outcomes[Outcome.LOSS], outcomes[Outcome.TIE])
