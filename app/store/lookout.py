"""One thread in each worker reads the counters for all its held polls, and wakes those that have news.

It looks after each of the worker's own commits, and every few moments for those of other workers and
machines. A poll is judged by the counters themselves, not by a message, so no change can slip past it.

A hosted database charges for those looks. So once no poll has had news for a while, it looks only after a
commit on this machine, for a poll that the last look cannot answer, and every few seconds for other machines.
"""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Any, Generic, TypeVar

from sqlalchemy import Engine

from app.store.commits import Commits
from app.store.engine import UNAVAILABLE, connect_without_transaction
from app.store.news import Source

T = TypeVar("T")

LOOK_EVERY_SECONDS = 0.025
STILL_AFTER_SECONDS, STILL_LOOK_EVERY_SECONDS = 120, 6
# The rest after a look. It grows with the number of polls, so that a hall's commits share their looks.
SHORTEST_REST_SECONDS, REST_SECONDS_A_POLL, LONGEST_REST_SECONDS = 0.015, 0.0004, 0.08
CHECK_CLIENT_EVERY_SECONDS = 1.0
NO_NEWS = math.inf


@dataclass(eq=False, slots=True)
class Poll(Generic[T]):
    source: Source[T]
    key: str
    # How many seconds the news in these counters can wait, or NO_NEWS.
    delay: Callable[[T], float]
    due: float = NO_NEWS
    is_judged: bool = False

    def judge(self, counters: T | None, now: float) -> None:
        self.is_judged = True
        due = now if counters is None else now + self.delay(counters)
        if due < self.due:
            self.due = due

    @property
    def has_news(self) -> bool:
        return self.due != NO_NEWS


@dataclass(eq=False, slots=True)
class _Place:
    poll: Poll[Any]
    must_end: Callable[[], bool]
    check_client_at: float
    bell: SimpleQueue[None] = field(default_factory=SimpleQueue)


@dataclass(frozen=True, slots=True)
class _Look:
    at: float
    commits_mark: bytes
    counters: Mapping[Source[Any], Mapping[str, Any]]

    def has_nothing_for(self, poll: Poll[Any]) -> bool:
        counters = self.counters.get(poll.source, {}).get(poll.key)
        return counters is not None and poll.delay(counters) == NO_NEWS


class Lookout:
    def __init__(self, engine: Engine, committed: Commits) -> None:
        self._engine = engine
        self._committed = committed
        self._lock = Lock()
        self._places: set[_Place] = set()
        self._on_duty = False
        self._last_look: _Look | None = None
        self._news_at = time.monotonic()

    def hold(self, poll: Poll[T], seconds: float, places: int, must_end: Callable[[], bool]) -> bool:
        """Wait until the poll's news is due, or its time is up. With every place taken, say False at once."""
        place = _Place(poll, must_end, time.monotonic() + CHECK_CLIENT_EVERY_SECONDS)
        with self._lock:
            if len(self._places) >= places:
                return False
            # Started on demand, as no thread survives gunicorn's fork.
            if not self._on_duty:
                try:
                    Thread(target=self._keep_watch, name="lookout", daemon=True).start()
                except RuntimeError:  # the system allows no more threads
                    return False
                self._on_duty = True
            self._places.add(place)
        with suppress(Empty):
            place.bell.get(timeout=seconds)
        with self._lock:
            self._places.remove(place)
        return True

    def _keep_watch(self) -> None:
        while places := self._next_round():
            try:
                over = self._whose_wait_is_over(places)
            except Exception as error:
                if not isinstance(error, UNAVAILABLE):
                    logging.getLogger(__name__).exception("Held polls could not be read")
                self._last_look, over = None, places
                for place in places:
                    place.poll.is_judged = False  # each then reads for itself, and fails as any request would
            for place in over:
                place.bell.put(None)
            rest = min(SHORTEST_REST_SECONDS + REST_SECONDS_A_POLL * len(places), LONGEST_REST_SECONDS)
            time.sleep(rest)
            self._committed.wait(max(0, LOOK_EVERY_SECONDS - rest))

    def _next_round(self) -> list[_Place]:
        self._committed.clear()
        with self._lock:
            self._on_duty = bool(self._places)
            return list(self._places)

    def _whose_wait_is_over(self, places: list[_Place]) -> list[_Place]:
        polls = [place.poll for place in places]
        look = self._last_look
        if look is None or not self._is_good_enough(look, polls):
            look = self._last_look = self._look(polls)
        now, over = time.monotonic(), []
        for place in places:
            poll = place.poll
            poll.judge(look.counters[poll.source].get(poll.key), now)
            if poll.has_news:
                self._news_at = now
            if poll.due <= now or (place.check_client_at <= now and _client_is_gone(place, now)):
                over.append(place)
        return over

    def _is_good_enough(self, look: _Look, polls: list[Poll[Any]]) -> bool:
        now = time.monotonic()
        return (
            now - self._news_at > STILL_AFTER_SECONDS
            and now - look.at < STILL_LOOK_EVERY_SECONDS
            and look.commits_mark == self._committed.mark
            and all(map(look.has_nothing_for, polls))
        )

    def _look(self, polls: list[Poll[Any]]) -> _Look:
        keys: defaultdict[Source[Any], list[str]] = defaultdict(list)
        for source, key in {(poll.source, poll.key) for poll in polls}:
            keys[source].append(key)
        # The mark is read first, so that a commit during the look brings another.
        at, mark = time.monotonic(), self._committed.mark
        with connect_without_transaction(self._engine) as connection:
            return _Look(at, mark, {source: source(connection, wanted) for source, wanted in keys.items()})


def _client_is_gone(place: _Place, now: float) -> bool:
    place.check_client_at = now + CHECK_CLIENT_EVERY_SECONDS
    return place.must_end()
