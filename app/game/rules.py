"""What may be thrown, what beats what, and what a win is worth."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from random import Random


class Gesture(StrEnum):
    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"
    LIZARD = "lizard"
    SPOCK = "spock"


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    TIE = "tie"

    @classmethod
    def of(cls, net_wins: int) -> "Outcome":
        if net_wins == 0:
            return cls.TIE
        return cls.WIN if net_wins > 0 else cls.LOSS


# Those of the classic game. A match's `Rules` say which it allows.
GESTURES: tuple[Gesture, ...] = (Gesture.ROCK, Gesture.PAPER, Gesture.SCISSORS)
MOST_POINTS = 9

# What each gesture beats. Lizard and Spock, by Sam Kass and Karen Bryla, leave the first three as they are.
BEATS = {
    Gesture.ROCK: (Gesture.SCISSORS, Gesture.LIZARD),
    Gesture.PAPER: (Gesture.ROCK, Gesture.SPOCK),
    Gesture.SCISSORS: (Gesture.PAPER, Gesture.LIZARD),
    Gesture.LIZARD: (Gesture.PAPER, Gesture.SPOCK),
    Gesture.SPOCK: (Gesture.ROCK, Gesture.SCISSORS),
}


def judge(you: Gesture, them: Gesture) -> Outcome:
    if you == them:
        return Outcome.TIE
    return Outcome.WIN if them in BEATS[you] else Outcome.LOSS


def step_up(gesture: Gesture, steps: int) -> Gesture:
    """In the classic game, no step copies a gesture, one beats it, and two lose to it."""
    return GESTURES[(GESTURES.index(gesture) + steps) % 3]


def what_beats(gesture: Gesture) -> Gesture:
    """The gesture that beats this one in the classic game, where there is only one."""
    return GESTURES[(GESTURES.index(gesture) + 1) % 3]


@dataclass(frozen=True, slots=True)
class Rules:
    name: str = "classic"
    worth: tuple[int, int, int] = (1, 1, 1)  # of a win with rock, paper and scissors

    @property
    def gestures(self) -> tuple[Gesture, ...]:
        return tuple(Gesture) if self.name == "lizard-spock" else GESTURES

    @property
    def has_points(self) -> bool:
        return len(set(self.worth)) > 1

    @property
    def victories(self) -> list[tuple[Gesture, Gesture]]:
        return [
            (winner, loser) for winner in self.gestures for loser in BEATS[winner] if loser in self.gestures
        ]

    @property
    def shares(self) -> dict[Gesture, Fraction]:
        """The mix of gestures that nobody can exploit."""
        weights = self._weights()
        return {gesture: Fraction(weight, sum(weights.values())) for gesture, weight in weights.items()}

    def draw(self, rng: Random) -> Gesture:
        return rng.choice([gesture for gesture, weight in self._weights().items() for _ in range(weight)])

    def points(self, you: Gesture, them: Gesture) -> int:
        """Your points for a round. The loser loses what the winner gains."""
        worth = dict(zip(GESTURES, self.worth, strict=True))
        return {Outcome.WIN: worth.get(you, 1), Outcome.LOSS: -worth.get(them, 1)}.get(judge(you, them), 0)

    def _weights(self) -> dict[Gesture, int]:
        if not self.has_points:
            return dict.fromkeys(self.gestures, 1)
        # Each gesture is as common as the win between the other two is valuable.
        rock, paper, scissors = self.worth
        return {Gesture.ROCK: scissors, Gesture.PAPER: rock, Gesture.SCISSORS: paper}


CLASSIC = Rules("classic")
LIZARD_SPOCK = Rules("lizard-spock")
RULES = {rules.name: rules for rules in (CLASSIC, LIZARD_SPOCK)}
