"""Who sits with whom in an experiment. The computer takes any chair that is left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from app.game.table import Meeting

MOST_PAIRS_OF_STRANGERS = 3


@dataclass(frozen=True)
class Seating:
    people: int  # at a full table
    sides: int = 2  # in each round

    def groups(self, seats: Sequence[int]) -> list[Sequence[int]]:
        return [seats[first : first + self.people] for first in range(0, len(seats), self.people)]

    def spare_chairs(self, people: int) -> int:
        return -people % self.sides

    def meetings(self, chairs: int, rng: Random) -> list[Meeting]:
        return [range(chairs)]


class Strangers(Seating):
    """A seating in tables of four to seven, paired anew each round."""

    def groups(self, seats: Sequence[int]) -> list[Sequence[int]]:
        # Dealing out whole pairs keeps every group even but the one that gets the odd player.
        count = max(1, math.ceil(len(seats) // 2 / MOST_PAIRS_OF_STRANGERS))
        groups: list[list[int]] = [[] for _ in range(count)]
        for position, seat in enumerate(seats):
            groups[position // 2 % count].append(seat)
        return list(groups)

    def meetings(self, chairs: int, rng: Random) -> list[Meeting]:
        shuffled = rng.sample(range(chairs), chairs)
        return [shuffled[first : first + 2] for first in range(0, chairs, 2)]


ALONE = Seating(people=1)
PAIRS = Seating(people=2)
TRIOS = Seating(people=3, sides=3)
STRANGERS = Strangers(people=2 * MOST_PAIRS_OF_STRANGERS)
WITH_PEOPLE = {"classmate": PAIRS, "trio": TRIOS, "stranger": STRANGERS}
