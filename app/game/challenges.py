"""A challenge's board: everyone has one try at the same opponent or, among friends, one each day."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

MOST_ENTRIES = 500
MOST_BOARDS = 10  # friends' boards that one player is on


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    nickname: str
    net: int | None  # None until its try is finished. On a friends' board it is the week
    today: int | None = None  # on a friends' board, as is the streak
    streak: int = 0


@dataclass(frozen=True, slots=True)
class Place:
    """Where a finished entry stands, among all that are finished."""

    place: int
    among: int


def place_of(net: int, nets: Sequence[int]) -> Place:
    """The place of one of these scores. Ties share a place."""
    return Place(1 + sum(other > net for other in nets), len(nets))


def ranked(entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
    """The finished entries with their places, best first. Ties share a place, and the next is skipped."""
    finished = sorted(
        (-entry.net, entry.today is None, -(entry.today or 0), entry.id, entry)
        for entry in entries
        if entry.net is not None
    )
    places: dict[int | None, int] = {}
    return [(places.setdefault(entry.net, place), entry) for place, (*_, entry) in enumerate(finished, 1)]
