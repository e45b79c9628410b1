"""The learner as the rest of the game sees it."""

import random
from collections import Counter
from itertools import pairwise
from typing import Self

from app.game.rules import GESTURES, Gesture

MEMORY = 1000
HEADER = b"L0"


class Learner:
    def __init__(self) -> None:
        self._thrown = b""

    def choose(self, rng: random.Random) -> Gesture:
        return self.decide(rng)[0]

    def decide(self, rng: random.Random) -> tuple[Gesture, str]:
        """A gesture, and the sentence to show once the round is over."""
        counts = Counter(after for before, after in pairwise(self._thrown) if before == self._thrown[-1])
        if counts.total() < 3:
            return rng.choice(GESTURES), "I had no good read on you, so I threw at random."
        expected, times = counts.most_common(1)[0]
        window = f" in your last {MEMORY:,} rounds" if len(self._thrown) == MEMORY else ""
        return GESTURES[(expected + 1) % 3], (
            f"I expected {GESTURES[expected]}: after {GESTURES[self._thrown[-1]]} you threw "
            f"{GESTURES[expected]} {times} times in {counts.total()}{window}."
        )

    def observe(self, player: Gesture, computer: Gesture) -> None:
        self._thrown = (self._thrown + bytes([GESTURES.index(player)]))[-MEMORY:]

    def dumps(self) -> bytes:
        return HEADER + self._thrown

    @classmethod
    def loads(cls, data: bytes) -> Self | None:
        thrown = data.removeprefix(HEADER)
        if not data.startswith(HEADER) or len(thrown) > MEMORY or max(thrown, default=0) > 2:
            return None
        learner = cls()
        learner._thrown = thrown
        return learner
