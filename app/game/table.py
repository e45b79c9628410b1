"""A table: any number of sides throw in secret, and nothing shows until all have thrown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from app.game.computer import SealedThrow
from app.game.match import Match, Round, Score, Throw
from app.game.rules import BEATS, Gesture, Outcome

# The most chairs at which a result says who threw what. With more, it says only how many.
SMALL_TABLE = 8

# The sides whose throws are scored against each other.
Meeting = Sequence[int]


@dataclass(frozen=True, slots=True)
class Result:
    """One side's part in a finished round."""

    gesture: Gesture
    net: int  # its wins minus its losses, against the other throws that it met
    randomised: bool = False
    against: Gesture | None = None  # where it met just one
    partner: int | None = None  # whose that was, if not the computer's

    @property
    def outcome(self) -> Outcome:
        return Outcome.of(self.net)


@dataclass(frozen=True, slots=True)
class Chair:
    seat: int | None  # None is the computer, whose hidden throw is its sealed one
    hidden: Throw | None = None
    score: Score = Score()
    points: int = 0
    recent: tuple[Result, ...] = ()
    sealed: SealedThrow | None = None
    revealed: SealedThrow | None = None

    @property
    def throw(self) -> Throw | None:
        return Throw(self.sealed.gesture) if self.sealed else self.hidden

    @property
    def latest_throw(self) -> Throw | None:
        played = Throw(self.recent[-1].gesture, self.recent[-1].randomised) if self.recent else None
        return self.hidden or played

    def told_as(self, match: Match) -> Match:
        """This side's play so far, as a match of that length and those rules."""
        rounds = (Round(last.gesture, last.against, last.randomised) for last in self.recent if last.against)
        return replace(match, score=self.score, recent=tuple(rounds))

    def after(self, result: Result, match: Match) -> "Chair":
        if self.seat is None:
            return self
        won = match.rules.points(result.gesture, result.against) if result.against else 0
        recent = (*self.recent, result)[-match.remembers :]
        return Chair(self.seat, None, self.score.after(result.outcome), self.points + won, recent)


@dataclass(frozen=True, slots=True)
class Shown:
    """A finished round, as everyone at its table may see it."""

    counts: dict[Gesture, int]
    throws: tuple[tuple[int | None, Gesture], ...]  # by seat, at a small table


@dataclass(frozen=True, slots=True)
class Table:
    chairs: tuple[Chair, ...]
    place: int = 0  # what it is played for, in a bracket or a line-up
    open: bool = True
    shown: Shown | None = None
    forfeited: tuple[int, ...] = ()  # seats
    coin_toss: bool = False
    replaced: tuple[int, ...] = ()  # seats found absent, until the table finishes another round
    memory: bytes | None = None  # the learner's or a rival's, if one sits here
    id: int | None = None  # None until it is stored

    @property
    def seats(self) -> list[int]:
        return [chair.seat for chair in self.chairs if chair.seat is not None]

    @property
    def awaited(self) -> list[int]:
        """The seats that still have to throw this round."""
        return [chair.seat for chair in self.chairs if self.open and chair.seat and not chair.hidden]

    @property
    def late(self) -> list[int]:
        """The awaited seats, once they are keeping someone waiting."""
        return self.awaited if any(chair.hidden for chair in self.chairs) else []

    @property
    def ready(self) -> bool:
        return self.open and not self.awaited

    @property
    def rounds_played(self) -> int:
        return max(chair.score.total for chair in self.chairs)

    def chair_of(self, seat: int) -> Chair:
        return next(chair for chair in self.chairs if chair.seat == seat)

    def across_from(self, seat: int) -> Chair | None:
        """The other chair, at a table of two."""
        return next(chair for chair in self.chairs if chair.seat != seat) if len(self.chairs) == 2 else None

    def with_chair(self, seat: int, new: Chair) -> "Table":
        return replace(self, chairs=tuple(new if chair.seat == seat else chair for chair in self.chairs))

    def throw(self, seat: int, throw: Throw) -> "Table":
        """The table with this seat's throw. Throws are final: a second one in a round changes nothing."""
        if seat not in self.awaited:
            return self
        return self.with_chair(seat, replace(self.chair_of(seat), hidden=throw))

    def reveal(self, match: Match, meetings: Iterable[Meeting]) -> "Table":
        """Play the round, by the rules of that kind of match."""
        throws = [chair.throw for chair in self.chairs if chair.throw]
        if len(throws) < len(self.chairs):
            raise ValueError("Nothing shows until all have thrown.")
        results: dict[int, Result] = {}
        for meeting in meetings:
            results |= self._score(meeting, throws)
        by_seat = tuple((chair.seat, throw.gesture) for chair, throw in zip(self.chairs, throws, strict=True))
        counts = Counter(throw.gesture for throw in throws)
        return replace(
            self,
            chairs=tuple(chair.after(results[side], match) for side, chair in enumerate(self.chairs)),
            shown=Shown(dict(counts), by_seat if len(by_seat) <= SMALL_TABLE else ()),
        )

    def _score(self, meeting: Meeting, throws: Sequence[Throw]) -> dict[int, Result]:
        counts = Counter(throws[side].gesture for side in meeting)
        results = {}
        for side in meeting:
            gesture = throws[side].gesture
            wins = sum(counts[beaten] for beaten in BEATS[gesture])
            losses = sum(count for other, count in counts.items() if gesture in BEATS[other])
            against, partner = None, None
            if len(meeting) == 2:
                other_side = meeting[0] if side == meeting[1] else meeting[1]
                against, partner = throws[other_side].gesture, self.chairs[other_side].seat
            results[side] = Result(gesture, wins - losses, throws[side].randomised, against, partner)
        return results
