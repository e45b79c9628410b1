"""The programs' clocks, which keep a slow or dead one from holding up its league. Times are milliseconds."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

FULL = 10_000
GAIN_A_ROUND = 1_000
# The most that one move takes off. A longer gap means that the server was away, which is no program's fault.
LONGEST_MOVE = 4_000


@dataclass(frozen=True, slots=True)
class Clocks:
    left: dict[int, int]  # by side, for each program that is still in
    awaited: frozenset[int]  # those of them that have yet to throw in this round
    moved_at: int

    @classmethod
    def start(cls, sides: Collection[int], now: int) -> Self:
        return cls(dict.fromkeys(sides, FULL), frozenset(sides), now)

    def has_thrown(self, side: int) -> bool:
        return side in self.left and side not in self.awaited

    @property
    def shortest(self) -> int:
        """How long it is until the first of the awaited is out."""
        return min((self.left[side] for side in self.awaited), default=FULL)

    def stop(self, side: int) -> Self:
        """Stop the clock of a program that has thrown."""
        return replace(self, awaited=self.awaited - {side})

    def move(self, now: int) -> Self:
        """Take the time since the last move off the awaited programs. One with none left is out."""
        # Another machine's time may be a little ahead of this one's.
        now = max(now, self.moved_at)
        spent = min(now - self.moved_at, LONGEST_MOVE)
        left = {side: own - spent if side in self.awaited else own for side, own in self.left.items()}
        return replace(self, left=left, moved_at=now).without([side for side in left if left[side] <= 0])

    def without(self, sides: Collection[int]) -> Self:
        if not sides:
            return self
        left = {side: own for side, own in self.left.items() if side not in sides}
        return replace(self, left=left, awaited=self.awaited.difference(sides))

    def next_round(self, now: int) -> Self:
        left = {side: min(own + GAIN_A_ROUND, FULL) for side, own in self.left.items()}
        return replace(self, left=left, awaited=frozenset(left), moved_at=now)
