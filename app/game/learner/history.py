"""The rounds that the learner remembers, kept so that they are quick to count.

A set of rounds is a Python integer: bit 0 stands for the latest round, bit 1 for the one before, and so on.
Then `a & b` is the rounds in both sets, `a >> 1` the rounds that came right after those in `a`, and
`a.bit_count()` how many there are.

Gestures are numbers: rock 0, paper 1, scissors 2. Counting round the circle, each beats the one before it.
"""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property

MEMORY = 1000
REMEMBERED = (1 << MEMORY) - 1

# Something that is 0, 1 or 2 in each round, as the three sets of rounds in which it had those values.
Series = tuple[int, int, int]


class Fact(IntEnum):
    """What can be said about one round."""

    PLAYER = auto()  # the player's gesture
    COMPUTER = auto()  # the computer's gesture
    RESULT = auto()  # for the player: 0 tie, 1 win, 2 loss
    STEP = auto()  # from the player's previous gesture: 0 repeat, 1 up (rock to paper), 2 down


@dataclass(frozen=True)
class History:
    player: Series = (0, 0, 0)
    computer: Series = (0, 0, 0)

    def __len__(self) -> int:
        return max(self.player).bit_length()

    def after(self, player: int, computer: int) -> "History":
        return History(_append(self.player, player), _append(self.computer, computer))

    @cached_property
    def facts(self) -> dict[Fact, Series]:
        return {
            Fact.PLAYER: self.player,
            Fact.COMPUTER: self.computer,
            Fact.RESULT: minus(self.player, self.computer),
            Fact.STEP: minus(self.player, earlier(self.player, 1)),
        }


def value(series: Series, ago: int) -> int | None:
    """The value so many rounds ago, where 1 is the latest round. None if play does not go back that far."""
    bit = 1 << (ago - 1)
    return 0 if series[0] & bit else 1 if series[1] & bit else 2 if series[2] & bit else None


def earlier(series: Series, ago: int) -> Series:
    """For each round, the value so many rounds before it."""
    return series[0] >> ago, series[1] >> ago, series[2] >> ago


def minus(a: Series, b: Series) -> Series:
    """For each round, how many places round the circle `a` was ahead of `b`."""
    return (
        a[0] & b[0] | a[1] & b[1] | a[2] & b[2],
        a[1] & b[0] | a[2] & b[1] | a[0] & b[2],
        a[2] & b[0] | a[0] & b[1] | a[1] & b[2],
    )


def _append(series: Series, latest: int) -> Series:
    rock, paper, scissors = ((rounds << 1 | (n == latest)) & REMEMBERED for n, rounds in enumerate(series))
    return rock, paper, scissors
