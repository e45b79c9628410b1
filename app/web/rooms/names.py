"""What pages call a room, its activities and its players."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import lru_cache

from babel.dates import format_date
from markupsafe import Markup

from app.game.computer import Opponent
from app.store.rooms import seats
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web.language import _, language, player_name
from app.web.language.labels import opponent_name


def room_title(room: Room) -> str:
    if room.title:
        return player_name(room.title)
    if room.pretend:
        return _("Pretend class")
    return _("Who goes first?") if room.is_group else _("Our class")


def activity_title(number: int, description: str) -> str:
    # Translators: As in "Activity 2: 20 rounds against the learner".
    return _("Activity %(number)s: %(description)s", number=number, description=description)


def dated(moment: int) -> tuple[str, str]:
    """A stored time as a script reads it, and as a page without scripts shows its day."""
    when = datetime.fromtimestamp(moment, UTC)
    return when.isoformat(), f"{format_date(when, locale=language())} UTC"


def seat_name(seat: Seat) -> str:
    """What a page calls this seat. A removed nickname is hidden, as it may be a rude one."""
    return Markup("<bdi>%s</bdi>") % _("Removed player") if seat.removed else player_name(seat.nickname)


class Names:
    """Names by seat. None is the computer."""

    def __init__(self, known: Mapping[int, Seat], computer: Opponent = Opponent.RANDOM) -> None:
        self.seats = known
        self._computer = computer

    @classmethod
    def of(cls, seat_ids: Iterable[int | None], computer: Opponent = Opponent.RANDOM) -> "Names":
        return cls(seats.among([seat for seat in set(seat_ids) if seat]), computer)

    @classmethod
    def in_room(cls, room: Room, seat_ids: Iterable[int | None], computer: Opponent) -> "Names":
        """The same, for pages that name the same few seats at every throw."""
        return cls(_seats_as_of(room.id, room.phase, frozenset(filter(None, seat_ids))), computer)

    def __call__(self, seat_id: int | None) -> str:
        return seat_name(self.seats[seat_id]) if seat_id else opponent_name(self._computer)

    def champion(self, seat_id: int | None) -> str | None:
        """The winner's name, unless they were removed: a removed player is never champion."""
        return self(seat_id) if seat_id and not self.seats[seat_id].removed else None


@lru_cache(maxsize=1024)  # a name changes only when its player is removed or restored, and so does the phase
def _seats_as_of(_room_id: str, _phase: int, seat_ids: frozenset[int]) -> dict[int, Seat]:
    return seats.among(list(seat_ids))
