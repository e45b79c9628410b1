"""A match in which both sides throw in secret. Sides are 0 and 1, and the match is told from side 0."""

from dataclasses import dataclass

from app.game.match import Match, Round, Throw
from app.game.rules import Gesture


@dataclass(frozen=True, slots=True)
class VisibleMatch:
    """All that one viewer may know. Templates get this, and never a Versus."""

    match: Match
    you_threw: bool
    they_threw: bool
    your_gesture: Gesture | None


@dataclass(frozen=True, slots=True)
class Versus:
    match: Match
    hidden: tuple[Throw | None, Throw | None] = (None, None)

    def awaits(self, side: int) -> bool:
        return not self.match.over and self.hidden[side] is None

    def throw(self, side: int, throw: Throw) -> "Versus":
        """The match with this side's throw. Throws are final: a second one in a round changes nothing."""
        if not self.awaits(side):
            return self
        first, second = (throw, self.hidden[1]) if side == 0 else (self.hidden[0], throw)
        if first is None or second is None:
            return Versus(self.match, (first, second))
        return Versus(
            self.match.play(Round(first.gesture, second.gesture, first.randomised, second.randomised))
        )

    def latest_throw(self, side: int) -> Throw | None:
        return self.hidden[side] or self.match.seen_by(side).your_last_throw

    def seen_by(self, side: int | None) -> VisibleMatch:
        """What this side may see. A watcher, who has no side, sees it from side 0 but without its throw."""
        yours, theirs = reversed(self.hidden) if side else self.hidden
        gesture = yours.gesture if yours and side is not None else None
        return VisibleMatch(self.match.seen_by(side), yours is not None, theirs is not None, gesture)
