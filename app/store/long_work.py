"""Playing a long run of bots' rounds. A worker plays one at a time, which leaves time for people."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from app.store.transaction import commit, unlocked

_one_at_a_time = Lock()


@contextmanager
def turn() -> Iterator[None]:
    """Wait, unlocked, for the worker's other such work. The next in line sees what this block wrote."""
    with unlocked():
        _one_at_a_time.acquire()
    try:
        yield
        commit()
    finally:
        _one_at_a_time.release()
