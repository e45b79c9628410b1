"""How much each player has done, for a host who gives credit: on Manage, and as a file."""

from collections.abc import Iterator
from datetime import UTC, datetime

from app.game.activities import Experiment
from app.store.rooms import activities, credits, seats, tables
from app.store.rooms.credits import Done
from app.store.rooms.results import Totals
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web.rooms import kinds
from app.web.rooms.kinds.base import Progress

COLUMNS = (
    "activity_number activity player rounds_played wins losses ties place seat lesson rounds_set "
    "finished_utc made_up forfeits prediction answer_right rivals_beaten practised_utc room pretend"
).split()


def progress(room: Room) -> Progress | None:
    """How far the players have got in the latest activity that sets them work."""
    latest_first = reversed(activities.of_room(room))
    return next(
        filter(None, (kinds.presenter_of(each.activity).progress(each) for each in latest_first)), None
    )


def rounds_played(room: Room, seat: Seat) -> tuple[int, int]:
    """The seat's rounds in the room's last experiment, and how many were set."""
    stored = activities.last_of_kind(room, Experiment)
    table = stored and tables.of_seat(seat.id, stored.id)
    return (table.chair_of(seat.id).score.total, stored.activity.rounds) if stored and table else (0, 0)


def rows(room: Room) -> Iterator[list[object]]:
    """A row for each player in each activity. Those who have gone appear only where they had a part."""
    everyone = seats.everyone(room).values()
    for stored in activities.of_room(room):
        activity, by_seat = stored.activity, credits.by_seat(stored.id)
        presenter = kinds.presenter_of(activity)
        played, about = presenter.totals(stored), presenter.in_csv(activity, for_host=True)
        for seat in everyone:
            if not (seat.present or seat.id in played or seat.id in by_seat):
                continue
            own, done = played.get(seat.id, Totals()), by_seat.get(seat.id, Done())
            finished_at = own.last_at if about.rounds_set and own.rounds >= about.rounds_set else None
            yield [
                *(stored.number, activity.kind, seat.nickname),
                *(own.rounds, own.score.wins, own.score.losses, own.score.ties, own.place),
                *(seat.id, about.lesson, about.rounds_set, _utc(finished_at), own.made_up, own.forfeits),
                *(done.prediction or None, done.answer_right, done.rivals_beaten, _utc(done.practised_at)),
                *(room.code, seat.pretend),
            ]


def _utc(moment: int | None) -> datetime | None:
    return datetime.fromtimestamp(moment, UTC).replace(tzinfo=None) if moment else None
