"""Turns one row of the evidence into a count that can be told to the player."""

from app.game.learner.clues import COMPUTER, HABITS, PLAYER, RESULT, STEP, TELLS, WINDOWS, Run
from app.game.learner.evidence import Evidence
from app.game.learner.history import Cue, Fact, History
from app.game.learner.thought import Count, Origin, Spot

_ORIGINS = {
    None: Origin.ROCK,
    (PLAYER, 1): Origin.YOUR_LAST,
    (COMPUTER, 1): Origin.MY_LAST,
    (PLAYER, 2): Origin.YOUR_LAST_BUT_ONE,
    (COMPUTER, 2): Origin.MY_LAST_BUT_ONE,
}
_SPOTS_BY_VALUE = {
    PLAYER: (Spot.YOUR_ROCK, Spot.YOUR_PAPER, Spot.YOUR_SCISSORS),
    COMPUTER: (Spot.MY_ROCK, Spot.MY_PAPER, Spot.MY_SCISSORS),
    RESULT: (Spot.TIE, Spot.YOUR_WIN, Spot.YOUR_LOSS),
}


def count_in(evidence: Evidence, row: int, gesture: int) -> Count:
    """How often this row's rounds point to the gesture."""
    number = row // len(WINDOWS)
    clue, run_length = (HABITS + TELLS)[number], evidence.precedents[number].run_length
    if isinstance(clue, Run):
        facts, origin = set(clue.sides), None
    else:
        facts, origin = {fact for fact, _ in clue.cues}, clue.relative_to
    start = _known(evidence.history, origin) if origin else 0
    counts = evidence.counts[row].tolist()
    return Count(
        spot=_spot(evidence.history, facts, run_length),
        run_length=run_length,
        origin=_ORIGINS[origin],
        move=(gesture - start) % 3,
        times=counts[gesture],
        total=sum(counts),
    )


def _spot(history: History, facts: set[Fact], run_length: int) -> Spot:
    if not facts:
        return Spot.ANY
    if STEP in facts:
        return Spot.SAME_STEPS
    if facts == {PLAYER, COMPUTER}:
        return Spot.SAME_ROUND if run_length == 1 else Spot.OUR_RUN
    (fact,) = facts
    if run_length == 1:
        return _SPOTS_BY_VALUE[fact][_known(history, (fact, 1))]
    return {PLAYER: Spot.YOUR_RUN, COMPUTER: Spot.MY_RUN}[fact]


def _known(history: History, cue: Cue) -> int:
    value = history.value(cue)
    assert value is not None, "a clue whose cues are unknown counts nothing"
    return value
