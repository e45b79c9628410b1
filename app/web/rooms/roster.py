"""How much each player has done, for a host who gives credit: on Manage, and as `roster.csv`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from app.game.activities import Experiment
from app.store.rooms import activities, seats, tables
from app.store.rooms.rooms import Room
from app.web.rooms import kinds

COLUMNS = "activity_number activity player rounds_played wins losses ties place forfeits room pretend".split()


@dataclass(frozen=True)
class Progress:
    """How far the players have got in an experiment."""

    number: int  # the activity's
    rounds: int
    played: Counter[int]  # by seat, and 0 for one that has not begun


def progress(room: Room) -> Progress | None:
    """The progress in the room's last experiment, if it has had one."""
    stored = activities.last_of_kind(room, Experiment)
    if stored is None:
        return None
    played = {seat: table.chair_of(seat).score.total for seat, table in tables.by_seat(stored.id).items()}
    return Progress(stored.number, stored.activity.rounds, Counter(played))


def rows(room: Room) -> Iterator[list[object]]:
    """A row for each player in each activity."""
    everyone = seats.everyone(room)
    for stored in activities.of_room(room):
        credits = kinds.presenter_of(stored.activity).credits(stored, everyone.values())
        for seat, played, score, place, forfeits in credits:
            yield [
                *(stored.number, stored.activity.kind, seat.nickname),
                *(played, score.wins, score.losses, score.ties, place, forfeits),
                *(room.code, seat.pretend),
            ]
