"""The programs' clocks, which keep a slow or dead one from holding up its league. Times are milliseconds.

A clock runs only for its program's own slowness: while the others have thrown, are still calling, and the
server has nothing of theirs left to do.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

FULL = 10_000
GAIN_A_ROUND = 1_000
# A waiting program calls at least this often, so a longer gap means that the server was away.
LONGEST_MOVE = 4_000
# A program gives up on a request after 5 s, and tries again a second later.
SILENT_AFTER = 6_000
# When most are back after a silence, the others have this long to follow before their clocks run.
EXCUSED_FOR = 30_000


@dataclass(frozen=True, slots=True)
class Clocks:
    left: dict[int, int]  # by side, for each program that is still in
    moved_at: int
    out: dict[int, int] = field(default_factory=dict)  # the first round that each of the others has missed
    excused: frozenset[int] = frozenset()  # those that fell silent with most others, and are not back yet
    excused_until: int = 0

    @classmethod
    def start(cls, sides: Collection[int], now: int) -> Self:
        return cls(dict.fromkeys(sides, FULL), now)

    def are_most(self, sides: Collection[int]) -> bool:
        """Whether these are too many to be at fault: it is the server, the network or the bell."""
        return len(sides) >= 2 and 2 * len(sides) > len(self.left)

    def silent(self, heard_at: Mapping[int, int], now: int) -> set[int]:
        return {side for side in self.left if now - heard_at.get(side, 0) > SILENT_AFTER}

    def move(
        self, awaited: set[int], silent: set[int], *, idle_since: int, came_at: int, now: int
    ) -> "Clocks":
        """Charge the awaited programs, for a request that came at one time and is being answered at another.

        The server has been `idle_since` it last took a throw, or was last away. One with no time left is out.
        """
        if self.are_most(silent):
            # They get back what they lost before that was clear.
            full = dict.fromkeys(self.left, FULL)
            return Clocks(full, now, self.out, frozenset(silent), now + EXCUSED_FOR)
        spent = came_at - max(self.moved_at, idle_since)
        if self.are_most(awaited | silent) or not 0 < spent <= LONGEST_MOVE:
            spent = 0
        excused = self.excused & silent if now < self.excused_until else frozenset()
        left = {side: own - spent if side in awaited - excused else own for side, own in self.left.items()}
        # Another machine's time may be a little ahead of this one's.
        moved = replace(self, left=left, moved_at=max(now, self.moved_at), excused=excused)
        return moved.without([side for side in left if left[side] <= 0])

    def without(self, sides: Collection[int]) -> Self:
        left = {side: own for side, own in self.left.items() if side not in sides}
        return replace(self, left=left) if sides else self

    def next_round(self, now: int, missed: Mapping[int, int]) -> Self:
        """The clocks for the coming round. `missed` has a round that each program which is out has missed."""
        left = {side: min(own + GAIN_A_ROUND, FULL) for side, own in self.left.items()}
        return replace(self, left=left, moved_at=now, out={**missed, **self.out})
