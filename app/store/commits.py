"""How a machine's workers tell each other that they have written something, without asking the database."""

import mmap
import os
from threading import Event


class Commits(Event):
    """An event for this worker's commits, with a mark for those of all workers that were forked with it."""

    def __init__(self) -> None:
        super().__init__()
        self._shared = mmap.mmap(-1, 8)

    def set(self) -> None:
        self._shared[:] = os.urandom(8)  # unlike a count, it needs no lock
        super().set()

    @property
    def mark(self) -> bytes:
        """Something that is different after every commit."""
        return self._shared[:]
