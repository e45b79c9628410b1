"""What the site asks of each kind of activity."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from app.game.activities import Activity
from app.game.computer import Opponent
from app.store.rooms.activities import StoredActivity
from app.store.rooms.results import Totals
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web.rooms import cards
from app.web.rooms.cards import Card
from app.web.rooms.phone import Phone
from app.web.rooms.projector import Projector

A = TypeVar("A", bound=Activity)


@dataclass(frozen=True)
class InCsv:
    against: str = "classmate"
    computer: str = Opponent.RANDOM.label
    names_opponents: bool = True
    patterns: Mapping[int, str] = field(default_factory=dict)  # by the number of different gestures
    places: Mapping[int, int] = field(default_factory=dict)  # by seat
    sides_are_secret: bool = False  # so the side that counts a round gives nobody away
    lesson: str = ""
    rounds_set: int | None = None


class Mark(NamedTuple):
    done: int = 0
    at: int | None = None


class Progress(NamedTuple):
    """What Manage shows beside each player."""

    hint: str
    most: int
    marks: Mapping[int, Mark]  # by seat
    unmarked: Mark | None = Mark()  # None is a dash


class Presenter(ABC, Generic[A]):
    @abstractmethod
    def cards(self) -> list[Card]: ...

    @abstractmethod
    def from_form(self, asking_page: str) -> A:
        """The activity that a card's form asks for, not yet started."""

    def objection(self, room: Room, activity: A) -> str | None:
        """Why this room cannot start it, where the kind has a limit of its own."""
        return None

    def remember(self, activity: A) -> None:
        cards.remember(activity.kind, {"rules": activity.rules.name})

    @abstractmethod
    def describe(self, activity: A) -> str: ...

    @abstractmethod
    def phone(self, phone: Phone, stored: StoredActivity[A]) -> str: ...

    @abstractmethod
    def projector(self, projector: Projector, stored: StoredActivity[A]) -> tuple[str, object]:
        """The template, and the `page` that it shows."""

    @abstractmethod
    def takes_part(self, visit: Visit, seat: Seat, activity: A) -> bool: ...

    @abstractmethod
    def awaited(self, room: Room, stored: StoredActivity[A]) -> list[Seat]:
        """Those whom a host may forfeit."""

    @abstractmethod
    def step_label(self, room: Room, stored: StoredActivity[A]) -> str | None:
        """The words on the button for a step, if there is something to move on that no player moves."""

    @abstractmethod
    def step(self, room: Room, stored: StoredActivity[A], *, watched: bool) -> bool:
        """Take a step, and say whether there was anything to move."""

    @abstractmethod
    def totals(self, stored: StoredActivity[A]) -> Mapping[int, Totals]:
        """For the roster, by seat: everyone who had a part in it."""

    def progress(self, stored: StoredActivity[A]) -> Progress | None:
        return None

    def in_csv(self, activity: A, *, for_host: bool) -> InCsv:
        return InCsv()
