"""Counting habits, and asking whether they are more than chance."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, pairwise

from app.game.match import Round
from app.game.rules import GESTURES, Gesture, Outcome

# Chi-square wants an expected count of five in each of the three cells.
MIN_THROWS = 15
# Shares and steps are two chances at a false alarm, so each gets half of the usual 5%.
SIGNIFICANCE = 0.025


class Step(StrEnum):
    """From one gesture to the next. Up is to the gesture that beats it."""

    STAY = "stay"
    UP = "up"
    DOWN = "down"


STEPS = tuple(Step)


def step_between(earlier: Round | None, later: Round) -> Step | None:
    if earlier is None or earlier.chosen is None or later.chosen is None:
        return None
    return STEPS[(GESTURES.index(later.chosen) - GESTURES.index(earlier.chosen)) % 3]


@dataclass(frozen=True)
class ChiSquare:
    """Three counts tested against a third each."""

    counts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def enough(self) -> bool:
        return self.total >= MIN_THROWS

    @property
    def statistic(self) -> float:
        expected = self.total / 3
        return sum((count - expected) ** 2 / expected for count in self.counts.values())

    @property
    def p(self) -> float:
        # Exact for two degrees of freedom.
        return math.exp(-self.statistic / 2)

    @property
    def significant(self) -> bool:
        return self.enough and self.p < SIGNIFICANCE

    @property
    def commonest(self) -> str:
        return max(self.counts, key=self.counts.__getitem__)

    @property
    def rarest(self) -> str:
        return min(self.counts, key=self.counts.__getitem__)


def count_of(kinds: Iterable[str], seen: Sequence[str | None]) -> dict[str, int]:
    return {kind: seen.count(kind) for kind in kinds}


@dataclass(frozen=True)
class Habits:
    gestures: ChiSquare
    steps: ChiSquare
    gestures_after: dict[Outcome, dict[str, int]]
    steps_after: dict[Outcome, dict[str, int]]


def find_habits(rounds: Sequence[Round]) -> Habits:
    """Forfeits and randomised throws say nothing about the player, and are left out."""
    pairs = {outcome: list[tuple[Round, Round]]() for outcome in Outcome}
    for earlier, later in pairwise(rounds):
        if earlier.you is not None:
            pairs[earlier.outcome].append((earlier, later))
    return Habits(
        gestures=ChiSquare(count_of(Gesture, [round.chosen for round in rounds])),
        steps=ChiSquare(count_of(Step, [step_between(*pair) for pair in pairwise(rounds)])),
        gestures_after={
            outcome: count_of(Gesture, [later.chosen for _, later in pairs[outcome]]) for outcome in Outcome
        },
        steps_after={
            outcome: count_of(Step, [step_between(*pair) for pair in pairs[outcome]]) for outcome in Outcome
        },
    )


def net_wins(rounds: Sequence[Round], final: int) -> list[int]:
    """Wins less losses before the first of these rounds and after each, ending on the lifetime figure."""
    changes = [(round.outcome is Outcome.WIN) - (round.outcome is Outcome.LOSS) for round in rounds]
    return list(accumulate(changes, initial=final - sum(changes)))
