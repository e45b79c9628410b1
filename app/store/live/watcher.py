"""One task in each worker reads the counters for all its held polls, and wakes those that have news.

It looks after any commit on this machine, and now and then for those of other machines. A poll is judged by
the counters themselves, not by a message, so no change can slip past it.
"""

import asyncio
import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from sqlalchemy import Engine

from app.store.database.commits import Commits
from app.store.database.engine import UNAVAILABLE, connect_without_transaction
from app.store.live.news import Source, size_of

T = TypeVar("T")

MOST_HELD = 2000
LISTEN_EVERY_SECONDS, LOOK_EVERY_SECONDS = 0.008, 0.1
# A hosted database charges for looks, so they are rare once no poll has had news for a while.
STILL_AFTER_SECONDS, STILL_LISTEN_EVERY_SECONDS, STILL_LOOK_EVERY_SECONDS = 120, 0.05, 6
# The rest after a look. Where looks are dear, in a hall or on PostgreSQL, several commits share each.
SHORTEST_REST_SECONDS = {"sqlite": LISTEN_EVERY_SECONDS, "postgresql": 0.025}
HALL_COUNTERS, HALL_REST_SECONDS = 300, 0.06
NO_NEWS = math.inf


@dataclass(eq=False, slots=True)
class Poll(Generic[T]):
    source: Source[T]
    key: str
    # How many seconds the news in these counters can wait, or NO_NEWS.
    delay: Callable[[T], float]
    due: float = NO_NEWS
    is_judged: bool = False
    counters: T | None = None  # by which it was last judged. There are none for what is gone

    def judge(self, counters: T | None, now: float) -> None:
        self.is_judged, self.counters = True, counters
        due = now if counters is None else now + self.delay(counters)
        if due < self.due:
            self.due = due

    @property
    def has_news(self) -> bool:
        return self.due != NO_NEWS


@dataclass(frozen=True, slots=True)
class _Look:
    at: float = -math.inf
    commits_mark: bytes = b""
    counters: Mapping[Source[Any], Mapping[str, Any]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(size_of(each) for by_key in self.counters.values() for each in by_key.values())

    def at_poll(self, poll: Poll[T]) -> T | None:
        return self.counters.get(poll.source, {}).get(poll.key)

    def has_nothing_for(self, poll: Poll[T]) -> bool:
        """All that it can tell a poll which came after it, whose page may be newer than its counters."""
        counters = self.at_poll(poll)
        return counters is not None and poll.delay(counters) == NO_NEWS


class Watcher:
    def __init__(self, engine: Engine, committed: Commits) -> None:
        self.places = MOST_HELD
        self._engine, self._committed = engine, committed
        self._bells: dict[Poll[Any], asyncio.Future[None]] = {}
        self._watch: asyncio.Task[None] | None = None
        self._last_look, self._news_at = _Look(), time.monotonic()

    async def hold(self, poll: Poll[T], seconds: float, hung_up: asyncio.Future[Any]) -> bool:
        """Wait until the poll's news is due, or its time is up. With every place taken, say False at once."""
        if len(self._bells) >= self.places:
            return False
        poll.is_judged = self._last_look.has_nothing_for(poll)
        bell = self._bells[poll] = asyncio.get_running_loop().create_future()
        if self._watch is None or self._watch.done():
            self._watch = asyncio.create_task(self._keep_watch())
        try:
            await asyncio.wait([bell, hung_up], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._bells.pop(poll, None)
        return True

    def close(self) -> None:
        """End every wait, and hold no more."""
        self.places = 0

    async def _keep_watch(self) -> None:
        while polls := list(self._bells):
            rest = STILL_LISTEN_EVERY_SECONDS if self._is_still else LISTEN_EVERY_SECONDS
            if self._must_look(polls):
                await self._judge(polls)
                crowding = min(self._last_look.size / HALL_COUNTERS, 1) ** 3
                rest = max(SHORTEST_REST_SECONDS[self._engine.name], crowding * HALL_REST_SECONDS)
            now = time.monotonic()
            for poll in polls:
                if poll.due <= now or not self.places:
                    self._ring(poll)
            await asyncio.sleep(rest)

    @property
    def _is_still(self) -> bool:
        return time.monotonic() - self._news_at > STILL_AFTER_SECONDS

    def _must_look(self, polls: list[Poll[Any]]) -> bool:
        now, last = time.monotonic(), self._last_look
        every = STILL_LOOK_EVERY_SECONDS if self._is_still else LOOK_EVERY_SECONDS
        is_old = last.commits_mark != self._committed.mark or now - last.at >= every
        return is_old or not all(poll.is_judged for poll in polls)

    async def _judge(self, polls: list[Poll[Any]]) -> None:
        try:
            look = self._last_look = await asyncio.to_thread(self._look, polls)
        except Exception as error:
            if not isinstance(error, UNAVAILABLE):
                logging.getLogger(__name__).exception("Held polls could not be read")
            self._last_look = _Look()
            for poll in polls:
                poll.is_judged = False  # each then reads for itself, and fails as any request would
                self._ring(poll)
            return
        now = time.monotonic()
        for poll in polls:
            poll.judge(look.at_poll(poll), now)
            if poll.has_news:
                self._news_at = now
        for newcomer in self._bells.keys() - set(polls):  # it was judged by an older look than this
            newcomer.is_judged = look.has_nothing_for(newcomer)

    def _look(self, polls: list[Poll[Any]]) -> _Look:
        keys: defaultdict[Source[Any], list[str]] = defaultdict(list)
        for source, key in {(poll.source, poll.key) for poll in polls}:
            keys[source].append(key)
        # The mark is read first, so that a commit during the look brings another.
        at, mark = time.monotonic(), self._committed.mark
        with connect_without_transaction(self._engine) as connection:
            return _Look(at, mark, {source: source(connection, wanted) for source, wanted in keys.items()})

    def _ring(self, poll: Poll[Any]) -> None:
        if bell := self._bells.pop(poll, None):
            bell.set_result(None)
