"""Sets of past rounds, kept so that they are quick to count.

A set of rounds is an integer with one bit for each round, the latest on the right. After five rounds:

    the player threw     R P R S R
    rock                 1 0 1 0 1
    paper                0 1 0 0 0
    rock >> 1            0 1 0 1 0    the rounds that came right after a rock
    paper & (rock >> 1)  0 1 0 0 0    those of them in which paper was thrown

So `&` keeps the rounds that are in both sets, `|` those in either, and `bit_count()` says how many there are.
"""

from typing import NamedTuple

Rounds = int
NO_ROUNDS: Rounds = 0


def latest(count: int) -> Rounds:
    return (1 << count) - 1


class Series(NamedTuple):
    """Something that is 0, 1 or 2 in each round, such as a gesture. `series[n]` is when it was n."""

    zeros: Rounds = NO_ROUNDS
    ones: Rounds = NO_ROUNDS
    twos: Rounds = NO_ROUNDS

    def value(self, ago: int) -> int | None:
        """Its value so many rounds ago, where 1 is the latest round. None if play is not that old."""
        that_round = 1 << (ago - 1)
        if self.zeros & that_round:
            return 0
        if self.ones & that_round:
            return 1
        return 2 if self.twos & that_round else None

    def then(self, value: int) -> "Series":
        """The series with one more round. The others move left to make room for it."""
        older = [rounds << 1 for rounds in self]
        older[value] |= 1
        return Series(*older)

    def within(self, rounds: Rounds) -> "Series":
        return Series(self.zeros & rounds, self.ones & rounds, self.twos & rounds)

    def earlier(self, ago: int) -> "Series":
        """For each round, the value so many rounds before it."""
        return Series(self.zeros >> ago, self.ones >> ago, self.twos >> ago)

    def led_up_as_now(self, ago: int) -> Rounds:
        """The rounds that had the same value so many rounds before them as the coming round has."""
        value = self.value(ago)
        return NO_ROUNDS if value is None else self[value] >> ago

    def plus(self, places: int) -> "Series":
        """Every value moved so many places round the circle 0, 1, 2, 0."""
        return Series(self[(0 - places) % 3], self[(1 - places) % 3], self[(2 - places) % 3])

    def minus(self, other: "Series") -> "Series":
        """For each round, how many places round the circle this was ahead of the other."""
        level = (self.zeros & other.zeros) | (self.ones & other.ones) | (self.twos & other.twos)
        one_ahead = (self.ones & other.zeros) | (self.twos & other.ones) | (self.zeros & other.twos)
        two_ahead = (self.twos & other.zeros) | (self.zeros & other.ones) | (self.ones & other.twos)
        return Series(level, one_ahead, two_ahead)


EMPTY = Series()
