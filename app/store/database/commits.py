"""How a machine's workers tell each other that they have written something, without asking the database."""

import mmap
import os


class Commits:
    """A mark that is different after every commit, of any worker that was forked with it."""

    def __init__(self) -> None:
        self._shared = mmap.mmap(-1, 8)

    def note(self) -> None:
        self._shared[:] = os.urandom(8)  # unlike a count, it needs no lock

    @property
    def mark(self) -> bytes:
        return self._shared[:]
