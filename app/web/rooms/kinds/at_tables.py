"""What the presenters of all activities at tables answer alike."""

from typing import TypeVar

from app.game.activities import AtTables
from app.store.rooms import pretend, results, seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.results import Totals
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web.chance import rng
from app.web.language import _
from app.web.rooms import waiting_for
from app.web.rooms.kinds.base import Presenter

A = TypeVar("A", bound=AtTables)


class AtTablesPresenter(Presenter[A]):
    def takes_part(self, visit: Visit, seat: Seat, activity: A) -> bool:
        return visit.table is not None

    def awaited(self, room: Room, stored: StoredActivity[A]) -> list[Seat]:
        seated = waiting_for.seated_among(seats.present(room), tables.by_seat(stored.id))
        return [
            player.seat for player in waiting_for.still_playing(stored.activity, seated) if player.awaited
        ]

    def step_label(self, room: Room, stored: StoredActivity[A]) -> str | None:
        return _("Let the pretend students throw") if room.pretend and pretend.awaited(room, stored) else None

    def step(self, room: Room, stored: StoredActivity[A], *, watched: bool) -> bool:
        return room.pretend and not room.paused and pretend.step(room, stored, rng)

    def totals(self, stored: StoredActivity[A]) -> dict[int, Totals]:
        played, places = results.totals(stored.id), self.in_csv(stored.activity, for_host=True).places
        return {
            seat: played.get(seat, Totals())._replace(place=places.get(seat))
            for seat in tables.by_seat(stored.id)
        }
