"""A player's counts for life."""

from dataclasses import dataclass, field, replace

from app.game.computer import Opponent
from app.game.match import Score
from app.game.rules import Outcome


@dataclass(frozen=True, slots=True)
class Record:
    rounds: Score = Score()
    matches: Score = Score()


@dataclass(frozen=True, slots=True)
class Tallies:
    """Opponents go by their names here, so that rounds against one that was taken out still count."""

    against: dict[str, Record] = field(default_factory=dict)
    streak: int = 0  # rounds won in a row; a tie ends it too
    best_streak: int = 0
    best_tries: dict[str, int] = field(default_factory=dict)  # the ladder

    @property
    def rounds(self) -> Score:
        return sum((record.rounds for record in self.against.values()), Score())

    @property
    def matches(self) -> Score:
        return sum((record.matches for record in self.against.values()), Score())

    def after(self, opponent: Opponent, outcome: Outcome, verdict: Outcome | None) -> "Tallies":
        """Count a round, and its match if that round decided it."""
        record = self.against.get(opponent, Record())
        matches = record.matches.after(verdict) if verdict else record.matches
        streak = self.streak + 1 if outcome is Outcome.WIN else 0
        against = {**self.against, opponent: Record(record.rounds.after(outcome), matches)}
        return replace(self, against=against, streak=streak, best_streak=max(streak, self.best_streak))

    def after_try(self, opponent: Opponent, net: int) -> "Tallies":
        best = max(net, self.best_tries.get(opponent, net))
        return replace(self, best_tries={**self.best_tries, opponent: best})
