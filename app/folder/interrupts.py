"""Ctrl+C, `kill` and a closed terminal all end the league by an exception, so that it tidies up."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

Handler = Callable[[int, FrameType | None], None] | signal.Handlers


@contextmanager
def handled_by(handler: Handler) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in _SIGNALS}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def abort(_number: int, _frame: FrameType | None) -> None:
    # A second Ctrl+C must not cut the tidying short.
    for number in _SIGNALS:
        signal.signal(number, ignore)
    raise KeyboardInterrupt


def ignore(_number: int, _frame: FrameType | None) -> None:
    """Unlike SIG_IGN, this is not handed down to a bot, which has to hear an interrupt."""


@contextmanager
def deaf_children() -> Iterator[None]:
    """Workers that start in this block leave Ctrl+C to the main process, even while they are importing."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def set_up_worker() -> None:
    """The main process ends a worker with SIGTERM. A handler could miss that just as it begins to wait."""
    for number in _SIGNALS:
        signal.signal(number, ignore)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def as_job(work: Callable[[T], R], given: T) -> R:
    """While a worker has work, it must end its bot before it leaves."""
    signal.signal(signal.SIGTERM, _leave)
    try:
        return work(given)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _leave(_number: int, _frame: FrameType | None) -> None:
    signal.signal(signal.SIGTERM, ignore)
    raise SystemExit
