import pytest

from app.game import practice


@pytest.fixture(autouse=True)
def _short_practice(monkeypatch):
    """The full length, which tests/game/ and the browser play, would take most of these tests' time."""
    monkeypatch.setattr(practice, "PRACTICE_ROUNDS", 20)
