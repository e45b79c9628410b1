"""Stored time: whole seconds since 1970."""

import time

DAY = 24 * 60 * 60


def now() -> int:
    return int(time.time())


def in_days(days: int) -> int:
    return now() + days * DAY
