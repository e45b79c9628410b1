"""The default computer, which nobody can beat in the long run."""

from dataclasses import dataclass
from random import Random

from app.game.rules import CLASSIC, Gesture, Rules


@dataclass(frozen=True)
class Chance:
    rules: Rules = CLASSIC

    def observe(self, player: Gesture, computer: Gesture) -> None:
        pass

    def choose(self, rng: Random) -> Gesture:
        return self.rules.draw(rng)
