"""How long a bot has taken over one answer, leaving out the time that it waited for a core."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

# How often the bots that have not answered yet are looked at. A quicker answer costs nothing to time.
SECONDS_BETWEEN_LOOKS = 0.05
# A longer gap between looks means that the whole league stood still, as when a laptop is shut.
LONGEST_GAP = 1.0
CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Stopwatch:
    """It starts at its first look."""

    def __init__(self, pid: int) -> None:
        self.seconds = 0.0
        self._pid = pid
        self._elapsed = 0.0
        self._looked_at: float | None = None
        self._at_first: tuple[float, float] | None = None

    def look(self, thinking: int) -> None:
        """Bring `seconds` up to date. `thinking` is how many bots have not answered yet."""
        now, counted = monotonic(), _running_and_waiting(self._pid)
        gap = min(now - (self._looked_at or now), LONGEST_GAP)
        self._looked_at, self._elapsed = now, self._elapsed + gap
        self._at_first = self._at_first or counted
        if counted and self._at_first:
            ran, waited = counted[0] - self._at_first[0], counted[1] - self._at_first[1]
            # Several threads can run, or wait, at the same time.
            self.seconds = min(self._elapsed, max(ran, self._elapsed - waited))
        else:
            # The system does not say, so suppose that the bots have had equal shares of the cores.
            self.seconds += gap * min(1, CORES / thinking)


def _running_and_waiting(pid: int) -> tuple[float, float] | None:
    """The seconds that a process's threads have spent on a core, and in the queue for one, on Linux."""
    ran = waited = 0
    with suppress(OSError):  # a thread may end meanwhile
        for thread in Path(f"/proc/{pid}/task").iterdir():
            nanoseconds = (thread / "schedstat").read_bytes().split()
            ran, waited = ran + int(nanoseconds[0]), waited + int(nanoseconds[1])
    return (ran / 1e9, waited / 1e9) if ran else None
