"""The rounds that the learner remembers.

Gestures are numbers: rock 0, paper 1, scissors 2. Counting round the circle, each beats the one before it.
"""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property

from app.game.learner.series import EMPTY, Series, latest

MEMORY = 1000
REMEMBERED = latest(MEMORY)


class Fact(IntEnum):
    """What can be said about one round."""

    PLAYER = auto()  # the player's gesture
    COMPUTER = auto()  # the computer's gesture
    RESULT = auto()  # for the player: 0 tie, 1 win, 2 loss
    STEP = auto()  # from the player's previous gesture: 0 repeat, 1 up (rock to paper), 2 down


# A fact and how many rounds ago: (RESULT, 1) is the result of the latest round.
Cue = tuple[Fact, int]


@dataclass(frozen=True)
class History:
    player: Series = EMPTY
    computer: Series = EMPTY

    def __len__(self) -> int:
        return sum(rounds.bit_count() for rounds in self.player)

    def after(self, player: int, computer: int) -> "History":
        return History(
            self.player.then(player).within(REMEMBERED), self.computer.then(computer).within(REMEMBERED)
        )

    def value(self, cue: Cue) -> int | None:
        fact, ago = cue
        return self.facts[fact].value(ago)

    @cached_property
    def facts(self) -> dict[Fact, Series]:
        return {
            Fact.PLAYER: self.player,
            Fact.COMPUTER: self.computer,
            Fact.RESULT: self.player.minus(self.computer),
            Fact.STEP: self.player.minus(self.player.earlier(1)),
        }
