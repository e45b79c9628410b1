"""The computer's opponents. Each picks before the player does, and seals its pick."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from app.game.learner import Learner
from app.game.match import Round
from app.game.rules import GESTURES, Gesture


class Opponent(StrEnum):
    RANDOM = "random"
    LEARNER = "learner"

    @property
    def label(self) -> str:
        return "Learner" if self is Opponent.LEARNER else "Computer"


@dataclass(frozen=True, slots=True)
class SealedThrow:
    gesture: Gesture
    nonce: str  # without it, hashing the three gestures would open the seal
    thinking: str = ""

    @property
    def proof(self) -> str:
        return f"{self.gesture}:{self.nonce}"

    @property
    def seal(self) -> str:
        return hashlib.sha256(self.proof.encode()).hexdigest()


def seal_throw(rng: Random, learner: Learner | None = None) -> SealedThrow:
    """The learner's next throw or, with no learner, the random computer's."""
    gesture, thinking = learner.decide(rng) if learner else (rng.choice(GESTURES), "")
    return SealedThrow(gesture, rng.randbytes(16).hex(), thinking)


def seal_opening_throw(rng: Random, opponent: Opponent) -> SealedThrow:
    """The throw of an opponent that knows nothing of the player yet."""
    return seal_throw(rng, Learner() if opponent is Opponent.LEARNER else None)


def teach(learner: Learner, rounds: Iterable[Round]) -> None:
    """A forfeit teaches it nothing."""
    for round in rounds:
        if round.you is not None:
            learner.observe(round.you, round.them)
