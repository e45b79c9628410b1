"""The competition bots from open-spiel, made to look like a learner, and the scoring that both share."""

import ctypes
import math
import random
import statistics
from collections.abc import Sequence
from typing import Protocol

import pyspiel

from app.game.rules import GESTURES, Gesture, Outcome, judge

THROWS = 1000
GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})")
POINTS = {Outcome.WIN: 1, Outcome.TIE: 0, Outcome.LOSS: -1}


class Player(Protocol):
    def choose(self, rng: random.Random) -> Gesture: ...

    def observe(self, player: Gesture, computer: Gesture) -> None:
        """Learn the other side's gesture, then one's own."""


class Bot:
    """Lasts for THROWS rounds, and must choose exactly once in each."""

    def __init__(self, name: str) -> None:
        self._bot = pyspiel.make_roshambo_bot(0, name, THROWS)
        self._state = GAME.new_initial_state()

    def choose(self, rng: random.Random) -> Gesture:
        return GESTURES[int(self._bot.step(self._state))]

    def observe(self, player: Gesture, computer: Gesture) -> None:
        self._state.apply_actions([GESTURES.index(computer), GESTURES.index(player)])


def bot_names() -> list[str]:
    return sorted(pyspiel.roshambo_bot_names())


def seeded(label: str) -> random.Random:
    """A generator for the learner. The bots draw from the C library's, so that is seeded too."""
    rng = random.Random(label)
    ctypes.CDLL(None).srandom(rng.getrandbits(31))
    return rng


def points(ours: Gesture, theirs: Gesture) -> int:
    return POINTS[judge(ours, theirs)]


def standard_error(samples: Sequence[float]) -> float:
    return statistics.stdev(samples) / math.sqrt(len(samples))


def summary(samples: Sequence[float]) -> str:
    return f"{statistics.fmean(samples):.1f} ± {standard_error(samples):.1f}"
