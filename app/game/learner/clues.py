"""The questions that the learner asks of the past: when things stood as they do now, what came next?"""

from dataclasses import dataclass
from typing import NamedTuple

from app.game.learner.history import REMEMBERED, Fact, History, Series, earlier, minus, value

PLAYER, COMPUTER, RESULT, STEP = Fact.PLAYER, Fact.COMPUTER, Fact.RESULT, Fact.STEP

# Each clue is counted over the last so many rounds. The widest window stops short of MEMORY, so that the
# lead-up to every counted round is remembered too and the counts are exact.
WINDOWS = (6, 20, 80, 900)
LONGEST_RUN = 20

# A fact and how many rounds ago: (RESULT, 1) is the result of the latest round.
Cue = tuple[Fact, int]


class Sighting(NamedTuple):
    """The past rounds that a clue picks out."""

    rounds: Series  # split by the gesture that each of them points to now
    depth: int  # how many cues, or rounds of a run, they share with the present


NOTHING = Sighting((0, 0, 0), 0)


@dataclass(frozen=True)
class Situation:
    """Picks out the rounds that followed the same cues as the coming round does.

    With `relative_to`, a throw counts as a move from that gesture: rock to paper then points to scissors now,
    if the gesture to move from is paper.
    """

    cues: tuple[Cue, ...] = ()
    relative_to: Cue | None = None

    def look(self, history: History, throws: Series) -> Sighting:
        facts = history.facts
        alike = REMEMBERED
        for fact, ago in self.cues:
            series = facts[fact]
            now = value(series, ago)
            if now is None:
                return NOTHING
            alike &= series[now] >> ago
        if self.relative_to:
            fact, ago = self.relative_to
            start = value(facts[fact], ago)
            if start is None:
                return NOTHING
            moves = minus(throws, earlier(facts[fact], ago))
            throws = moves[-start], moves[1 - start], moves[2 - start]
        return Sighting((throws[0] & alike, throws[1] & alike, throws[2] & alike), len(self.cues))


@dataclass(frozen=True)
class Run:
    """Picks out the rounds that followed the longest earlier copy of the latest run of gestures."""

    sides: tuple[Fact, ...]

    def look(self, history: History, throws: Series) -> Sighting:
        sides = [history.facts[side] for side in self.sides]
        alike, length = REMEMBERED, 0
        while length < LONGEST_RUN:
            longer = alike
            for series in sides:
                now = value(series, length + 1)
                longer &= 0 if now is None else series[now] >> (length + 1)
            if not longer:
                break
            alike, length = longer, length + 1
        if not length:
            return NOTHING
        return Sighting((throws[0] & alike, throws[1] & alike, throws[2] & alike), length)


Clue = Situation | Run


def after(*cues: Cue, relative_to: Cue | None = None) -> Situation:
    return Situation(cues, relative_to)


def step_after(*cues: Cue) -> Situation:
    return Situation(cues, (PLAYER, 1))


# Cues are listed oldest first, the order in which a sentence tells them.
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

# Asked about the player's throws.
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

# Asked about the computer's own throws, to see what a watchful player may have noticed.
TELLS: tuple[Clue, ...] = (
    *_OF_EITHER_SIDE,
    after((COMPUTER, 3), (COMPUTER, 2), (COMPUTER, 1)),
    after((RESULT, 1), relative_to=(COMPUTER, 1)),
)

_WINDOW_SETS = [(1 << window) - 1 for window in WINDOWS]


def tally(sightings: list[Sighting]) -> list[int]:
    """The count for every sighting, window and gesture, in that order."""
    return [
        (rounds & window).bit_count()
        for sighting in sightings
        for window in _WINDOW_SETS
        for rounds in sighting.rounds
    ]
