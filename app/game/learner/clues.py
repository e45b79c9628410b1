"""The questions that the learner asks of the past: when things stood as they do now, what came next?"""

from dataclasses import dataclass
from typing import NamedTuple

from app.game.learner.history import REMEMBERED, Cue, Fact, History
from app.game.learner.series import EMPTY, NO_ROUNDS, Rounds, Series, latest

PLAYER, COMPUTER, RESULT, STEP = Fact.PLAYER, Fact.COMPUTER, Fact.RESULT, Fact.STEP

# How many of the latest rounds each clue is counted over. The widest window stops short of MEMORY, so that
# the lead-up to every counted round is remembered too and the counts are exact.
WINDOWS = (6, 20, 80, 900)
LONGEST_RUN = 20


class Precedents(NamedTuple):
    """The past rounds in which things stood as they do now."""

    rounds: Rounds
    points_to: Series  # for any round, the gesture that its throw would amount to now
    run_length: int  # how many rounds back the likeness goes


NO_PRECEDENTS = Precedents(NO_ROUNDS, EMPTY, 0)


@dataclass(frozen=True)
class Situation:
    """Picks out the rounds that followed the same cues as the coming round does.

    With `relative_to`, a throw counts as a move from that gesture: rock to paper then points to scissors now,
    if the gesture to move from is paper.
    """

    cues: tuple[Cue, ...] = ()
    relative_to: Cue | None = None

    def precedents(self, history: History, throws: Series) -> Precedents:
        alike = REMEMBERED
        for fact, ago in self.cues:
            alike &= history.facts[fact].led_up_as_now(ago)
        if self.relative_to:
            start = history.value(self.relative_to)
            if start is None:
                return NO_PRECEDENTS
            fact, ago = self.relative_to
            moves = throws.minus(history.facts[fact].earlier(ago))
            throws = moves.plus(start)
        oldest_cue_ago = self.cues[0][1] if self.cues else 0
        return Precedents(alike, throws, oldest_cue_ago)


@dataclass(frozen=True)
class Run:
    """Picks out the rounds that followed the longest earlier copy of the latest run of gestures."""

    sides: tuple[Fact, ...]

    def precedents(self, history: History, throws: Series) -> Precedents:
        alike, length = REMEMBERED, 0
        while length < LONGEST_RUN:
            still_alike = alike
            for side in self.sides:
                still_alike &= history.facts[side].led_up_as_now(length + 1)
            if not still_alike:
                break
            alike, length = still_alike, length + 1
        return Precedents(alike, throws, length) if length else NO_PRECEDENTS


Clue = Situation | Run


def after(*cues: Cue, relative_to: Cue | None = None) -> Situation:
    return Situation(cues, relative_to)


def step_after(*cues: Cue) -> Situation:
    return Situation(cues, (PLAYER, 1))


# The clues that are asked about both sides. Cues are listed oldest first.
_OF_EITHER_SIDE: tuple[Clue, ...] = (
    after(),
    after((PLAYER, 1)),
    after((COMPUTER, 1)),
    after((PLAYER, 1), (COMPUTER, 1)),
    after((COMPUTER, 2), (COMPUTER, 1)),
    after((PLAYER, 2), (COMPUTER, 2), (PLAYER, 1), (COMPUTER, 1)),
    after(relative_to=(COMPUTER, 1)),
    Run((PLAYER,)),
    Run((COMPUTER,)),
    Run((PLAYER, COMPUTER)),
)

# The clues that are asked about the player's throws.
HABITS: tuple[Clue, ...] = (
    *_OF_EITHER_SIDE,
    after((PLAYER, 2), (PLAYER, 1)),
    after((PLAYER, 3), (PLAYER, 2), (PLAYER, 1)),
    after((PLAYER, 4), (PLAYER, 3), (PLAYER, 2), (PLAYER, 1)),
    after(relative_to=(PLAYER, 2)),
    after(relative_to=(COMPUTER, 2)),
    step_after(),
    step_after((RESULT, 1)),
    step_after((STEP, 1)),
    step_after((STEP, 1), (RESULT, 1)),
    step_after((RESULT, 2), (STEP, 1), (RESULT, 1)),
    step_after((STEP, 2), (STEP, 1)),
    step_after((STEP, 3), (STEP, 2), (STEP, 1)),
)

# The clues that are asked about the computer's own throws, to see what a watchful player may have noticed.
TELLS: tuple[Clue, ...] = (
    *_OF_EITHER_SIDE,
    after((COMPUTER, 3), (COMPUTER, 2), (COMPUTER, 1)),
    after((RESULT, 1), relative_to=(COMPUTER, 1)),
)

_WINDOW_ROUNDS = [latest(window) for window in WINDOWS]


def tally(found: list[Precedents]) -> list[int]:
    """The count for every clue, window and gesture, in that order."""
    counts: list[int] = []
    for rounds, (rock, paper, scissors), _ in found:
        for window in _WINDOW_ROUNDS:
            counted = rounds & window
            counts += (
                (counted & rock).bit_count(),
                (counted & paper).bit_count(),
                (counted & scissors).bit_count(),
            )
    return counts
