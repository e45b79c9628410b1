"""The ways in which the computer can play. Each sees finished rounds, and nothing else."""

from random import Random
from typing import Protocol

from app.game.rules import Gesture


class Strategy(Protocol):
    def observe(self, player: Gesture, computer: Gesture) -> None: ...

    def choose(self, rng: Random) -> Gesture: ...
