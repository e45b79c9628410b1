"""Stored time: whole seconds since 1970."""

import time
from datetime import UTC, date, datetime, timedelta

DAY = 24 * 60 * 60


def now() -> int:
    return int(time.time())


def in_days(days: int) -> int:
    return now() + days * DAY


def today() -> date:
    """The date in the server's time zone, which `TZ` sets."""
    return datetime.fromtimestamp(now(), UTC).astimezone().date()


def end_of(day: date) -> int:
    """When the next day begins in that zone. With a change of the clocks, a day has 23 or 25 hours."""
    return int(datetime.combine(day + timedelta(days=1), datetime.min.time()).timestamp())


def milliseconds() -> int:
    """The finer time that programs and their clocks go by."""
    return int(time.time() * 1000)
