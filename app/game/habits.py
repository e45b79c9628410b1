"""What one player's history says about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, pairwise

from app.game.match import Round
from app.game.rules import GESTURES, Gesture, Outcome
from app.game.statistics import ChiSquare, Step, count_of, step_between

# The level of each test. Gestures and steps are two chances at a false alarm, so each gets half of 5%.
SIGNIFICANCE = 0.025


class LeftOut(Enum):
    """A kind of round that says nothing of a player's habits."""

    FIVE_GESTURES = auto()
    LADDER = auto()
    BOT = auto()
    RANDOM = auto()
    FORFEIT = auto()


@dataclass(frozen=True)
class Habits:
    gestures: ChiSquare[Gesture]
    steps: ChiSquare[Step]
    gestures_after: dict[Outcome, dict[Gesture, int]]
    steps_after: dict[Outcome, dict[Step, int]]

    @property
    def clearest(self) -> ChiSquare[Gesture] | ChiSquare[Step] | None:
        """The test that shows a habit, or the surer one if both do."""
        found = [test for test in (self.gestures, self.steps) if test.is_significant(SIGNIFICANCE)]
        return min(found, key=lambda test: test.p, default=None)


def find_habits(rounds: Sequence[Round]) -> Habits:
    """The habits in these rounds. Forfeits and random throws say nothing of the player, and are left out."""
    pairs = {outcome: list[tuple[Round, Round]]() for outcome in Outcome}
    for earlier, later in pairwise(rounds):
        if earlier.you is not None:
            pairs[earlier.outcome].append((earlier, later))
    return Habits(
        gestures=ChiSquare(count_of(GESTURES, [round.chosen for round in rounds])),
        steps=ChiSquare(count_of(Step, [step_between(*pair) for pair in pairwise(rounds)])),
        gestures_after={
            outcome: count_of(GESTURES, [later.chosen for _, later in pairs[outcome]]) for outcome in Outcome
        },
        steps_after={
            outcome: count_of(Step, [step_between(*pair) for pair in pairs[outcome]]) for outcome in Outcome
        },
    )


def net_wins(outcomes: Sequence[Outcome], final: int) -> list[int]:
    """Wins less losses before the first of these rounds and after each, ending on the lifetime figure."""
    changes = [(outcome is Outcome.WIN) - (outcome is Outcome.LOSS) for outcome in outcomes]
    return list(accumulate(changes, initial=final - sum(changes)))
