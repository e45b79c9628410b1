"""Finds the evidence that drove a throw."""

from typing import NamedTuple

import numpy as np

from app.game.learner.clues import WINDOWS
from app.game.learner.counts import count_in
from app.game.learner.evidence import CROWD_ROWS, HABIT_ROWS, TELL_ROWS, Evidence
from app.game.learner.forecast import Forecast
from app.game.learner.history import History
from app.game.learner.parameters import Floats
from app.game.learner.thought import Count, Reason, Thought
from app.game.rules import GESTURES

# How hard a clue must push for the throw to be quoted, as a share of the strongest push of its kind.
FAIR_SHARE = 0.5
# The weakest push that is enough to say that the player is reacting to the computer.
FAINT = 0.1


class Claim(NamedTuple):
    """What the learner expected: a gesture, or anything but it."""

    gesture: int
    likely: bool

    def because(self, reason: Reason, count: Count | None = None) -> Thought:
        return Thought(reason, GESTURES[self.gesture], self.likely, count)


def explain(forecast: Forecast, evidence: Evidence) -> Thought:
    """The reason for a throw that followed the forecast."""
    beaten, feared = (forecast.throw - 1) % 3, (forecast.throw + 1) % 3
    hints = forecast.hints
    # These add up to the log of the odds of winning the round against losing it.
    pushes = forecast.weights * (hints[:, beaten] - hints[:, feared])
    claims = _claims(forecast.odds, beaten, feared)
    habits, tells = pushes[HABIT_ROWS].sum(), pushes[TELL_ROWS].sum()
    if pushes[CROWD_ROWS].sum() > max(habits, tells) and (thought := _from_crowd(forecast, claims)):
        return thought
    if tells > max(habits, 0):
        return _from_tells(forecast, evidence, pushes, claims[0])
    return _from_habits(forecast, evidence, pushes, claims)


def explain_random(forecast: Forecast, history: History, boldness: float) -> Thought:
    if not history:
        return Thought(Reason.KNEW_NOTHING)
    return Thought(Reason.KEPT_MISSING if boldness < forecast.confidence else Reason.NO_CLEAR_READ)


def _claims(odds: Floats, beaten: int, feared: int) -> list[Claim]:
    """What the throw can claim: it beats the likeliest gesture, loses only to the least likely, or both."""
    if odds[beaten] < odds.max():
        return [Claim(feared, likely=False)]
    if odds[feared] > odds.min():
        return [Claim(beaten, likely=True)]
    return [Claim(beaten, likely=True), Claim(feared, likely=False)]


def _from_crowd(forecast: Forecast, claims: list[Claim]) -> Thought | None:
    # A negative weight means that this player does the opposite of most people, so it cannot be the reason.
    lean = np.maximum(forecast.weights[CROWD_ROWS], 0) @ forecast.hints[CROWD_ROWS]
    for claim in claims:
        if np.ptp(lean) > 0 and claim.gesture == (lean.argmax() if claim.likely else lean.argmin()):
            return claim.because(Reason.CROWD)
    return None


def _from_habits(forecast: Forecast, evidence: Evidence, pushes: Floats, claims: list[Claim]) -> Thought:
    for claim in claims:
        if count := _best_count(forecast, evidence, pushes, HABIT_ROWS, claim):
            return claim.because(Reason.HABIT, count)
    return claims[0].because(Reason.SMALL_HINTS)


def _from_tells(forecast: Forecast, evidence: Evidence, pushes: Floats, claim: Claim) -> Thought:
    favourite = Claim((claim.gesture - 1) % 3, likely=True)
    if claim.likely and (count := _best_count(forecast, evidence, pushes, TELL_ROWS, favourite)):
        return claim.because(Reason.TELL, count)
    return claim.because(Reason.SMALL_HINTS if pushes[TELL_ROWS].sum() < FAINT else Reason.SECOND_GUESS)


def _best_count(
    forecast: Forecast, evidence: Evidence, pushes: Floats, rows: slice, claim: Claim
) -> Count | None:
    """Of the counts that pushed hard and plainly back the claim, the one that looks least like luck."""
    counts = {row: evidence.counts[row].tolist() for row in _drivers(forecast, pushes, rows)}
    backing = [row for row in counts if _backs(counts[row], claim)]
    if not backing:
        return None
    row = max(backing, key=lambda row: _surprise(counts[row], claim))
    return count_in(evidence, row, claim.gesture)


def _drivers(forecast: Forecast, pushes: Floats, rows: slice) -> list[int]:
    """The rows that pushed hard for the throw, without the same clue's other windows pushing back."""
    by_window = pushes[rows].reshape(-1, len(WINDOWS))
    by_clue = by_window.sum(axis=1, keepdims=True)
    strong_clue = (by_clue > 0) & (by_clue >= FAIR_SHARE * by_clue.max())
    strong_window = by_window >= FAIR_SHARE * by_window.max(axis=1, keepdims=True)
    chosen = (strong_clue & strong_window).ravel() & (forecast.weights[rows] > 0)
    return [rows.start + row for row in np.flatnonzero(chosen).tolist()]


def _backs(counts: list[int], claim: Claim) -> bool:
    times, others = counts[claim.gesture], (counts[claim.gesture - 1], counts[claim.gesture - 2])
    if claim.likely:
        return times >= 2 and times > max(others)
    return sum(counts) >= 3 and (times == 0 or times < min(others))


def _surprise(counts: list[int], claim: Claim) -> float:
    total = sum(counts)
    return float(abs(counts[claim.gesture] - total / 3) / total**0.5)
