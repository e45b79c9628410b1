"""A pool of threads that makes do with as many as the system allows.

The standard library's pool raises an error where no more can be started, and keeps its idle threads for good.
"""

import logging
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Condition, Thread
from typing import Any

# How long the pool keeps to a limit that it has met. Other processes share it, and their needs change.
LIMIT_SECONDS = 600
# However few threads it had then, it goes on trying for this many.
FEWEST = 8

_Job = tuple[Future[Any], Callable[..., Any], tuple[Any, ...]]


class Threads:
    """Threads are made as they are needed, and each ends when it is idle and `lifetime` seconds old."""

    def __init__(self, wanted: int, lifetime: float) -> None:
        self.most = self._wanted = wanted
        self._lifetime = lifetime
        self._limited_until = -math.inf
        self._changed = Condition()
        self._jobs: deque[_Job] = deque()
        self._count = self._free = 0

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        future: Future[Any] = Future()
        with self._changed:
            self._jobs.append((future, function, arguments))
            self._changed.notify()
        self.grow()
        return future

    def grow(self) -> None:
        """Start a thread if a job is waiting for one. Call it now and then, in case the system refused."""
        with self._changed:
            if time.monotonic() > self._limited_until:
                self.most = self._wanted
            if len(self._jobs) <= self._free or self._count >= self.most:
                return
            self._count, self._free = self._count + 1, self._free + 1
        if not self._start(self._work):
            with self._changed:
                self._count, self._free = self._count - 1, self._free - 1

    def shutdown(self, wait: bool) -> None:
        """gunicorn calls this just before the process ends, and the threads end with it."""

    def _start(self, target: Callable[[], None]) -> bool:
        try:
            Thread(target=target, daemon=True).start()
        except RuntimeError:
            self._keep_to_the_limit()
            return False
        return True

    def _keep_to_the_limit(self) -> None:
        with self._changed:
            # A quarter is given back, for the other workers and the site's own few threads.
            fewer = max(FEWEST, self._count * 3 // 4)
            if fewer < self.most:
                logging.getLogger(__name__).warning(
                    "No more threads can start: this worker keeps to %d", fewer
                )
                self.most, self._limited_until = fewer, time.monotonic() + LIMIT_SECONDS
                self._changed.notify_all()

    def _work(self) -> None:
        # If this thread was the last to be had, the pool must find that out before the site's own code does.
        self._start(lambda: None)
        old_at = time.monotonic() + self._lifetime
        while self._do_next_job(old_at):
            pass

    def _do_next_job(self, old_at: float) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._jobs or self._count > self.most, old_at - time.monotonic())
            self._free -= 1
            can_be_spared = len(self._jobs) <= self._free
            if self._count > self.most or (can_be_spared and time.monotonic() >= old_at) or not self._jobs:
                self._count -= 1
                self._changed.notify()  # the call that woke this thread may have been for a job
                return False
            future, function, arguments = self._jobs.popleft()
        try:
            future.set_result(function(*arguments))
        except BaseException as error:
            future.set_exception(error)
        with self._changed:
            self._free += 1
        return True
