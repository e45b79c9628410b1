"""The game itself, with no Flask and no SQL. Time and randomness are passed in."""

from app.game.rules import Gesture, Outcome

__all__ = ["Gesture", "Outcome"]
