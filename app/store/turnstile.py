"""Letting a worker's requests at the database one at a time.

Threads are there to wait for slow phones, not to share the work. Every SQL call hands Python's interpreter
lock to another thread, so with many at work the one that holds a database lock crawls, and all queue for it.
"""

import time
from threading import Lock

PATIENCE_SECONDS = 0.2


class Turnstile:
    """It only saves time, and guards nothing: behind a slow request, others go ahead without their turn."""

    def __init__(self) -> None:
        self._turn = Lock()
        self._overdue_at = 0.0

    def enter(self) -> bool:
        """Wait, and say whether this request got the turn, which it must then `leave`."""
        while not self._turn.acquire(timeout=max(0, self._overdue_at - time.monotonic())):
            if time.monotonic() >= self._overdue_at:
                return False
        self._overdue_at = time.monotonic() + PATIENCE_SECONDS
        return True

    def leave(self) -> None:
        self._turn.release()
