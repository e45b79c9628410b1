"""One thread in each worker reads the counters for all its held polls, and wakes those that have news.

It looks after each of the worker's own commits, and every few moments for those of other workers and
machines. A poll is judged by the counters themselves, not by a message, so no change can slip past it.
"""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event, Lock, Thread
from typing import Any, Generic, TypeVar

from sqlalchemy import Engine

from app.store.engine import UNAVAILABLE, connect_to_read
from app.store.news import Source

T = TypeVar("T")

LOOK_EVERY_SECONDS = 0.025
# A look is followed by a rest this many times its cost, so that in a full hall a run of commits shares one.
REST_FACTOR, LONGEST_REST_SECONDS = 15, 0.04
CHECK_CLIENT_EVERY_SECONDS = 1.0
NO_NEWS = math.inf


@dataclass(eq=False, slots=True)
class Poll(Generic[T]):
    source: Source[T]
    key: str
    # How many seconds the news in these counters can wait, or NO_NEWS.
    delay: Callable[[T], float]
    due: float = NO_NEWS
    woken: Event = field(default_factory=Event)

    def judge(self, counters: T | None, now: float) -> None:
        self.due = min(self.due, now if counters is None else now + self.delay(counters))
        if self.due <= now:
            self.woken.set()

    @property
    def has_news(self) -> bool:
        return self.due != NO_NEWS


class Lookout:
    def __init__(self, engine: Engine, committed: Event) -> None:
        self._engine = engine
        self._committed = committed
        self._lock = Lock()
        self._polls: set[Poll[Any]] = set()
        self._on_duty = False

    def hold(self, poll: Poll[T], seconds: float, places: int, must_end: Callable[[], bool]) -> bool:
        """Wait until the poll's news is due, or its time is up. With every place taken, say False at once."""
        deadline = time.monotonic() + seconds
        with self._lock:
            if len(self._polls) >= places:
                return False
            # Started on demand, as no thread survives gunicorn's fork.
            if not self._on_duty:
                Thread(target=self._keep_watch, name="lookout", daemon=True).start()
                self._on_duty = True
            self._polls.add(poll)
        try:
            while (left := deadline - time.monotonic()) > 0:
                if poll.woken.wait(min(left, CHECK_CLIENT_EVERY_SECONDS)) or must_end():
                    break
        finally:
            with self._lock:
                self._polls.remove(poll)
        return True

    def _keep_watch(self) -> None:
        while polls := self._next_look():
            cpu_before = time.thread_time()
            try:
                self._look(polls)
            except Exception as error:
                if not isinstance(error, UNAVAILABLE):
                    logging.getLogger(__name__).exception("Held polls could not be read")
                # Each then reads for itself, and fails as any request would.
                for poll in polls:
                    poll.woken.set()
            rest = min(REST_FACTOR * (time.thread_time() - cpu_before), LONGEST_REST_SECONDS)
            time.sleep(rest)
            self._committed.wait(max(0, LOOK_EVERY_SECONDS - rest))

    def _next_look(self) -> list[Poll[Any]]:
        self._committed.clear()
        with self._lock:
            self._on_duty = bool(self._polls)
            return list(self._polls)

    def _look(self, polls: list[Poll[Any]]) -> None:
        keys: defaultdict[Source[Any], set[str]] = defaultdict(set)
        for poll in polls:
            keys[poll.source].add(poll.key)
        with connect_to_read(self._engine) as connection:
            found = {source: source(connection, list(wanted)) for source, wanted in keys.items()}
        now = time.monotonic()
        for poll in polls:
            poll.judge(found[poll.source].get(poll.key), now)
