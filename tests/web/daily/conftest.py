import time
from datetime import datetime

import pytest

from app.store import clock


@pytest.fixture(autouse=True)
def at(monkeypatch):
    """Sets the time on a server in Berlin, where the clocks change on 28 March and 31 October 2027."""

    def set_to(moment):
        then = int(datetime.fromisoformat(f"2027-{moment}").timestamp())
        monkeypatch.setattr(clock, "now", lambda: then)

    with monkeypatch.context() as environment:
        environment.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        set_to("03-05 12:00")
        yield set_to
    time.tzset()
