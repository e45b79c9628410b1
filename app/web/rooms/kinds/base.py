"""What the site asks of each kind of activity."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from app.game.activities import Activity
from app.game.computer import Opponent
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.web.rooms.phone import Phone
from app.web.rooms.wall import Wall

A = TypeVar("A", bound=Activity)


@dataclass(frozen=True)
class InCsv:
    against: str = "classmate"
    computer: str = Opponent.RANDOM.label
    names_opponents: bool = True
    patterns: Mapping[int, str] = field(default_factory=dict)  # by the number of different gestures
    places: Mapping[int, int] = field(default_factory=dict)  # by seat


class Presenter(ABC, Generic[A]):
    @abstractmethod
    def from_form(self, asking_page: str) -> A:
        """The activity that the start form asks for, not yet started."""

    def objection(self, room: Room) -> str | None:
        """Why this room cannot start one, where the kind has a limit of its own."""
        return None

    @abstractmethod
    def describe(self, activity: A) -> str: ...

    @abstractmethod
    def phone(self, phone: Phone, stored: StoredActivity[A]) -> str: ...

    @abstractmethod
    def wall(self, wall: Wall, stored: StoredActivity[A]) -> tuple[str, object]:
        """The template, and the `view` that it shows."""

    def in_csv(self, activity: A, *, for_host: bool) -> InCsv:
        return InCsv()
