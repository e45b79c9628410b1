"""The one match engine. A match is told from one side, "you", and playing a round returns a new one."""

from dataclasses import dataclass, replace

from app.game.rules import CLASSIC, Gesture, Outcome, Rules, judge

# How many rounds a match remembers. An endless run must not grow the session, and a page shows only a few.
RECENT_ROUNDS = 5


class MatchOverError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Throw:
    gesture: Gesture
    randomised: bool = False


@dataclass(frozen=True, slots=True)
class Round:
    you: Gesture | None  # None is a wrong entry, which forfeits the round
    them: Gesture
    you_randomised: bool = False
    them_randomised: bool = False

    @property
    def outcome(self) -> Outcome:
        return Outcome.LOSS if self.you is None else judge(self.you, self.them)

    @property
    def chosen(self) -> Gesture | None:
        """Your gesture, if you picked it yourself: only those say anything about your habits."""
        return None if self.you_randomised else self.you

    def flipped(self) -> "Round":
        if self.you is None:
            raise ValueError("Only the computer takes a forfeit, and it has no side of the story.")
        return Round(self.them, self.you, self.them_randomised, self.you_randomised)


@dataclass(frozen=True, slots=True)
class Score:
    wins: int = 0
    losses: int = 0
    ties: int = 0

    @property
    def total(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def net(self) -> int:
        return self.wins - self.losses

    def __add__(self, other: "Score") -> "Score":
        return Score(self.wins + other.wins, self.losses + other.losses, self.ties + other.ties)

    def after(self, outcome: Outcome) -> "Score":
        return self + Score(outcome is Outcome.WIN, outcome is Outcome.LOSS, outcome is Outcome.TIE)

    def seen_by(self, side: int | None) -> "Score":
        return Score(self.losses, self.wins, self.ties) if side else self


@dataclass(frozen=True, slots=True)
class Match:
    rounds: int | None = None  # ends after this many rounds
    points: int | None = None  # ends when a side has this many points
    score: Score = Score()
    recent: tuple[Round, ...] = ()
    rules: Rules = CLASSIC
    remembers: int = RECENT_ROUNDS

    @property
    def last(self) -> Round | None:
        return self.recent[-1] if self.recent else None

    @property
    def outcomes(self) -> list[Outcome]:
        return [round.outcome for round in self.recent]

    @property
    def endless(self) -> bool:
        return self.rounds is None and self.points is None

    @property
    def over(self) -> bool:
        return self.score.total == self.rounds or max(self.score.wins, self.score.losses) == self.points

    @property
    def under_way(self) -> bool:
        return self.last is not None and not self.over

    @property
    def asks_again(self) -> bool:
        """Whether its page asks "Play again?", as an endless run's does after every round."""
        return self.over or (self.endless and self.last is not None)

    @property
    def your_last_throw(self) -> Throw | None:
        last = self.last
        return Throw(last.you, last.you_randomised) if last and last.you else None

    @property
    def verdict(self) -> Outcome | None:
        return Outcome.of(self.score.net) if self.over else None

    def play(self, round: Round) -> "Match":
        if self.over:
            raise MatchOverError
        recent = (*self.recent, round)[-self.remembers :]
        return replace(self, score=self.score.after(round.outcome), recent=recent)

    def seen_by(self, side: int | None) -> "Match":
        """The same match, told from side 1 if that is who is looking."""
        if not side:
            return self
        return replace(self, score=self.score.seen_by(side), recent=tuple(r.flipped() for r in self.recent))
