"""The computer that learns a player's habits. docs/learner.md explains the method."""

from app.game.learner.history import MEMORY
from app.game.learner.model import Learner
from app.game.learner.thought import Thought

__all__ = ["MEMORY", "Learner", "Thought"]
