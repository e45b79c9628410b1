"""Letting a worker's requests at the database in order, and only a few at a time.

Threads are there to wait, not to share the work. Every SQL call hands Python's interpreter lock to another
thread, so with many at work the one that holds a database lock crawls, and all queue for it. The rules:

1. Requests go in in the order that they came.
2. No more than `places` are inside, however long the line grows.
3. Each has `head_start` seconds to itself. After that it is taken to be waiting, and one more may go in.
4. A request that has stood in line for `patience` seconds is turned away.
"""

import math
import time
from collections import deque
from threading import Condition, Lock

Ticket = object


class OverloadedError(Exception):
    """Raised when a request has waited too long at the turnstile."""


class Turnstile:
    def __init__(self, places: int, head_start: float, patience: float) -> None:
        self._places, self._head_start, self._patience = places, head_start, patience
        self._lock = Lock()
        self._line: deque[Condition] = deque()  # each waiting request's call
        self._alone_until: dict[Ticket, float] = {}  # of those inside

    @property
    def waiting(self) -> int:
        return len(self._line)

    def enter(self) -> Ticket:
        ticket = object()
        with self._lock:
            if self._line or time.monotonic() < self._opens_at():
                self._stand_in_line()
            self._alone_until[ticket] = time.monotonic() + self._head_start
        return ticket

    def leave(self, ticket: Ticket) -> None:
        with self._lock:
            del self._alone_until[ticket]
            self._call_next()

    def _stand_in_line(self) -> None:
        call, now = Condition(self._lock), time.monotonic()
        deadline = now + self._patience
        self._line.append(call)
        try:
            while now < (opens_at := self._opens_at() if self._line[0] is call else math.inf):
                if now >= deadline:
                    raise OverloadedError(f"a request waited {self._patience:g} s for its turn")
                call.wait(min(opens_at, deadline) - now)
                now = time.monotonic()
        finally:
            self._line.remove(call)
            self._call_next()

    def _opens_at(self) -> float:
        if len(self._alone_until) >= self._places:
            return math.inf
        return max(self._alone_until.values(), default=-math.inf)

    def _call_next(self) -> None:
        if self._line:
            self._line[0].notify()
