"""What every activity answers to, and the form of its answers. Players are known by their seats' numbers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from random import Random
from typing import ClassVar, Generic, Self, TypeVar

from app.game.rules import CLASSIC, Outcome, Rules
from app.game.table import Result, Table

A = TypeVar("A", bound="Activity", covariant=True)


class Throws(StrEnum):
    """Whether players pick their gestures, or have them drawn at random."""

    EITHER = "either"
    CHOSEN = "chosen"
    RANDOM = "random"
    BOTH = "both"  # chosen in the first half of an experiment, and random in the second


class Refusal(Enum):
    """Why an activity cannot start."""

    NEEDS_TWO = auto()
    NEEDS_PLAYERS = auto()
    POINTS_NEED_PAIRS = auto()
    POINTS_NEED_CLASSIC = auto()
    OPPONENT_NEEDS_CLASSIC = auto()
    HALVES_NEED_COMPUTER = auto()


@dataclass(frozen=True, slots=True)
class RecordLine:
    """A player's line in the record of a round."""

    number: int
    side: int
    seat: int
    outcome: Outcome
    partner: int | None
    result: Result | None = None  # None is a forfeit
    counted: bool = False  # true of one line of each round played
    gestures: int | None = None  # how many different ones the round had


@dataclass(frozen=True, slots=True)
class Update:
    """A table as it now stands. A new one takes its players from wherever they sat."""

    table: Table
    record: tuple[RecordLine, ...] = ()
    same_round: bool = False  # a new table that carries on the round that its players were in


@dataclass(frozen=True)
class Changes(Generic[A]):
    activity: A
    updates: tuple[Update, ...] = ()
    progress: bool = False  # something was settled that onlookers follow

    def then(self, later: "Changes[A]") -> "Changes[A]":
        return Changes(later.activity, self.updates + later.updates, self.progress or later.progress)


@dataclass(frozen=True, kw_only=True)
class Activity(ABC):
    kind: ClassVar[str]
    runs_from_phones: ClassVar[bool] = False  # in a group, where anyone seated may start one

    rules: Rules = CLASSIC
    ended: bool = False

    def refusal(self, players: int) -> Refusal | None:
        return Refusal.NEEDS_TWO if players < 2 else None

    @abstractmethod
    def start(self, seats: Sequence[int], rng: Random) -> Changes[Self]: ...

    @abstractmethod
    def depart(self, seat: int, table: Table | None, rng: Random) -> Changes[Self]:
        """See off a player who left or was removed. `table` is their latest in this activity, if any."""

    @abstractmethod
    def forfeit_awaited(self, tables: Iterable[Table], absent: Collection[int], rng: Random) -> Changes[Self]:
        """Go on without those of these players for whom it is waiting."""

    def admit(self, seat: int, table: Table | None, rng: Random) -> Changes[Self]:
        """Take in a player who has come late, or come back. By default they only watch."""
        return Changes(self)

    def excuse(self, seat: int, table: Table, rng: Random) -> Changes[Self]:
        """Stop waiting for a player who has been marked away, if that changes no result."""
        return Changes(self)

    def end(self) -> Changes[Self]:
        return Changes(replace(self, ended=True))

    @property
    def includes_the_away(self) -> bool:
        return False

    @property
    def has_make_ups(self) -> bool:
        """Whether latecomers are expected, so that a host is asked before starting the next."""
        return False

    @property
    def may_reopen(self) -> bool:
        return False

    @property
    def times_reopened(self) -> int:
        return 0

    @property
    def shows_counts(self) -> bool:
        """Whether players may see what everyone has thrown."""
        return True

    def place_of(self, seat: int) -> int | None:
        """A player's settled place, from 1, where an activity gives places."""
        return None

    def is_playing(self, table: Table) -> bool:
        return table.open and not self.ended

    def is_under_way(self, tables: Collection[Table]) -> bool:
        """Whether starting another would cut it short, given the tables of those who are present."""
        # With no tables at all, it was started early and is waiting for its players.
        return not self.ended and (not tables or any(table.open for table in tables))
