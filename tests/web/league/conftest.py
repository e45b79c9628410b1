import pytest

from app.store import clock
from tests.web.league.entering import League


@pytest.fixture(autouse=True)
def seconds_pass(monkeypatch):
    """Programs' time stands still, unless the test moves it on."""
    now = [clock.milliseconds()]
    monkeypatch.setattr(clock, "milliseconds", lambda: now[0])

    def move_on(seconds):
        now[0] += round(1000 * seconds)

    return move_on


@pytest.fixture
def league(app):
    return League(app)
