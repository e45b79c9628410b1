"""Turns counts into hints. A hint is three numbers that lean towards or away from each gesture."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.game.learner.clues import HABITS, TELLS, WINDOWS, Precedents, tally
from app.game.learner.crowd import CUSTOMS, StepCounts
from app.game.learner.history import History
from app.game.learner.parameters import Floats

# Imagined throws of each gesture, added to the counts so that "1 time in 1" is only a mild hint.
DOUBT = 2
CROWD_DOUBT = 20

# Habits and tells have one row for each clue and window; the crowd has one for each custom.
HABIT_ROWS = slice(0, len(HABITS) * len(WINDOWS))
TELL_ROWS = slice(HABIT_ROWS.stop, HABIT_ROWS.stop + len(TELLS) * len(WINDOWS))
CROWD_ROWS = slice(TELL_ROWS.stop, TELL_ROWS.stop + len(CUSTOMS))
ROWS = CROWD_ROWS.stop


class Evidence(NamedTuple):
    history: History
    precedents: list[Precedents]  # one for each habit, then each tell
    counts: NDArray[np.int64]  # ROWS by 3 gestures
    hints: Floats  # ROWS by 3 gestures


def gather(history: History, crowd: list[StepCounts]) -> Evidence:
    precedents = [clue.precedents(history, history.player) for clue in HABITS]
    precedents += [clue.precedents(history, history.computer) for clue in TELLS]
    numbers = tally(precedents)
    for custom, table in zip(CUSTOMS, crowd, strict=True):
        numbers += custom.counts(table, history)
    counts = np.array(numbers, dtype=np.int64).reshape(ROWS, 3)
    say = np.array([[custom.say(history)] for custom in CUSTOMS])
    hints = np.concatenate(
        [
            np.log(counts[HABIT_ROWS] + DOUBT),
            _counter_to_favourite(counts[TELL_ROWS]),
            np.log(counts[CROWD_ROWS] + CROWD_DOUBT) * say,
        ]
    )
    return Evidence(history, precedents, counts, hints)


def _counter_to_favourite(counts: NDArray[np.int64]) -> Floats:
    """Leans to whatever beats the computer's commonest throw. Equal favourites share the lean."""
    favourites = counts == counts.max(axis=1, keepdims=True)
    shares: Floats = favourites / favourites.sum(axis=1, keepdims=True)
    return shares[:, [2, 0, 1]]  # rock gets scissors' share, paper gets rock's, and scissors gets paper's
