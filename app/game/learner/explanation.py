"""Finds the evidence that drove a throw, and says it in one sentence."""

from typing import NamedTuple

import numpy as np

from app.game.learner.clues import HABITS, TELLS, WINDOWS
from app.game.learner.evidence import CROWD_ROWS, HABIT_ROWS, TELL_ROWS, Evidence
from app.game.learner.forecast import Forecast
from app.game.learner.history import History
from app.game.learner.parameters import Floats
from app.game.learner.wording import Count
from app.game.rules import GESTURES

LONGEST = 130
# A clue is quoted only if it pushed for the throw at least this share as hard as the strongest of its kind.
FAIR_SHARE = 0.5
# A weaker push than this is too little to say that the player is reacting to the computer.
FAINT = 0.1


class Claim(NamedTuple):
    """What the learner expected: a gesture, or anything but it."""

    gesture: int
    likely: bool

    def __str__(self) -> str:
        return f"I expected {'' if self.likely else 'anything but '}{GESTURES[self.gesture]}"


def explain(forecast: Forecast, evidence: Evidence) -> str:
    """The sentence for a throw that followed the forecast."""
    beaten, feared = (forecast.throw - 1) % 3, (forecast.throw + 1) % 3
    hints = forecast.hints
    # These add up to the log of the odds of winning the round against losing it.
    pushes = forecast.weights * (hints[:, beaten] - hints[:, feared])
    claims = _claims(forecast.odds, beaten, feared)
    habits, tells = pushes[HABIT_ROWS].sum(), pushes[TELL_ROWS].sum()
    if pushes[CROWD_ROWS].sum() > max(habits, tells) and (sentence := _from_crowd(forecast, claims)):
        return sentence
    if tells > max(habits, 0):
        return _from_tells(forecast, evidence, pushes, claims[0])
    return _from_habits(forecast, evidence, pushes, claims)


def explain_random(forecast: Forecast, history: History, boldness: float) -> str:
    if not history:
        return "I knew nothing about you yet, so I threw at random."
    if boldness < forecast.confidence:
        return "My guesses about you had not been paying off, so I threw at random."
    return "I had no clear read on you, so I threw at random."


def _claims(odds: Floats, beaten: int, feared: int) -> list[Claim]:
    """The best throw beats the likeliest gesture, or loses only to the least likely one, or both."""
    if odds[beaten] < odds.max():
        return [Claim(feared, likely=False)]
    if odds[feared] > odds.min():
        return [Claim(beaten, likely=True)]
    return [Claim(beaten, likely=True), Claim(feared, likely=False)]


def _from_crowd(forecast: Forecast, claims: list[Claim]) -> str | None:
    # A negative weight means that this player does the opposite of most people, so it cannot be the reason.
    lean = np.maximum(forecast.weights[CROWD_ROWS], 0) @ forecast.hints[CROWD_ROWS]
    for claim in claims:
        if np.ptp(lean) > 0 and claim.gesture == (lean.argmax() if claim.likely else lean.argmin()):
            return f"{claim}, going by what most people do in that spot."
    return None


def _from_habits(forecast: Forecast, evidence: Evidence, pushes: Floats, claims: list[Claim]) -> str:
    for claim in claims:
        if count := _best_count(forecast, evidence, pushes, HABIT_ROWS, claim):
            return _sentence(str(claim), count)
    return _guess(claims[0])


def _from_tells(forecast: Forecast, evidence: Evidence, pushes: Floats, claim: Claim) -> str:
    favourite = Claim((claim.gesture - 1) % 3, likely=True)
    if claim.likely and (count := _best_count(forecast, evidence, pushes, TELL_ROWS, favourite)):
        return _sentence(f"I expected you to counter me with {GESTURES[claim.gesture]}", count)
    if pushes[TELL_ROWS].sum() < FAINT:
        return _guess(claim)
    return f"{claim}: you seemed to be reacting to my habits, so I second-guessed you."


def _guess(claim: Claim) -> str:
    return f"{claim}: it was a guess from many small hints, with no one habit standing out."


def _best_count(
    forecast: Forecast, evidence: Evidence, pushes: Floats, rows: slice, claim: Claim
) -> Count | None:
    """Of the counts that pushed hard and plainly back the claim, the one that looks least like luck."""
    counts = {row: evidence.counts[row].tolist() for row in _drivers(forecast, pushes, rows)}
    backing = [row for row in counts if _backs(counts[row], claim)]
    if not backing:
        return None
    row = max(backing, key=lambda row: _surprise(counts[row], claim))
    clue, window = divmod(row, len(WINDOWS))
    return Count(
        history=evidence.history,
        clue=(HABITS + TELLS)[clue],
        depth=evidence.sightings[clue].depth,
        window=WINDOWS[window],
        mine=rows == TELL_ROWS,
        gesture=claim.gesture,
        times=counts[row][claim.gesture],
        total=sum(counts[row]),
    )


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


def _sentence(start: str, count: Count) -> str:
    sentences = [f"{start}: {words}." for words in count.wordings()]
    return next((sentence for sentence in sentences if len(sentence) <= LONGEST), sentences[-1])
