"""What every projected page has, whatever the activity. The whole class can read it."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import parse_qsl

from flask import render_template, request

from app.game.activities import Activity
from app.game.table import Table
from app.store.rooms import seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web.live.watches import Watch, room_poll
from app.web.rooms import waiting_for
from app.web.rooms.access import on_projector, room_url, times_reopened
from app.web.rooms.names import room_title

PACE_SECONDS = 0.35

# The fields of a start form that was refused because someone was still playing.
Interruption = list[tuple[str, str]]


def interruption() -> Interruption | None:
    return parse_qsl(request.args.get("next", "")) or None


def has_moved_on(room: Room) -> bool:
    """Whether the room has changed since this address was made, so the page must give way to the host."""
    phase, showing = (
        request.args.get("phase", room.phase, type=int),
        request.args.get("showing", room.showing),
    )
    return (phase, showing) != (room.phase, room.showing)


@dataclass(frozen=True)
class Toolbar:
    id: str  # a new one brings a scrolled projector back to the top
    latest_url: str
    joining: bool  # this is the joining screen
    elsewhere: bool  # this is not the latest activity
    running: bool
    latest_number: int
    removed: int  # how many players. A paused projector holds still until that changes
    times_reopened: int


@dataclass(frozen=True)
class Projector:
    visit: Visit
    shown: StoredActivity[Activity] | None
    step_label: str | None

    @cached_property
    def everyone(self) -> dict[int, Seat]:
        return seats.everyone(self.visit.room)

    @cached_property
    def players(self) -> list[Seat]:
        return [seat for seat in self.everyone.values() if seat.present]

    @cached_property
    def tables(self) -> dict[int, Table]:
        """Each seat's latest table in the activity that is shown."""
        return tables.by_seat(self.shown.id) if self.shown else {}

    @cached_property
    def seated(self) -> waiting_for.Seated:
        return waiting_for.seated_among(self.players, self.tables)

    @cached_property
    def counted(self) -> waiting_for.Seated:
        """Those who are seated, and those who played before they left."""
        seated = waiting_for.seated_among(self.everyone.values(), self.tables)
        return [
            (seat, table)
            for seat, table in seated
            if seat.present or (not seat.removed and table.chair_of(seat.id).score.total)
        ]

    @cached_property
    def can_start(self) -> bool:
        latest = self.visit.latest
        if latest is None or latest.activity.ended:
            return True
        seated = (
            waiting_for.seated_among(self.players, tables.by_seat(latest.id))
            if self._elsewhere
            else self.seated
        )
        return not waiting_for.is_under_way(latest.activity, seated)

    @property
    def _elsewhere(self) -> bool:
        return (self.shown and self.shown.id) != (self.visit.latest and self.visit.latest.id)

    def _unfinished(self) -> list[Seat] | None:
        """Who could not make up the latest activity once another starts, if it has make-ups."""
        latest = self.visit.latest
        if latest is None or not latest.activity.has_make_ups:
            return None
        finished = {seat for seat, table in tables.by_seat(latest.id).items() if not table.open}
        return [seat for seat in self.everyone.values() if not seat.removed and seat.id not in finished]

    def render(self, template: str, **page: object) -> str:
        room, latest, shown = self.visit.room, self.visit.latest, self.shown
        toolbar = Toolbar(
            id=f"toolbar-{room.phase}-{room.showing}",
            latest_url=room_url(room, **on_projector()),
            joining=shown is None,
            elsewhere=self._elsewhere,
            running=shown is not None and not shown.activity.ended,
            latest_number=latest.number if latest else 0,
            removed=sum(seat.removed for seat in self.everyone.values()),
            times_reopened=times_reopened(self.visit),
        )
        unfinished = self._unfinished() if interruption() and self.can_start else None
        # Only a running activity has a button to resume with, so no other screen holds still.
        watch = Watch.OWN if room.paused and toolbar.running else Watch.ALL
        return render_template(
            template,
            room=room,
            title=room_title(room),
            toolbar=toolbar,
            can_start=self.can_start,
            steps=self.step_label,
            interruption=interruption() if unfinished is not None or not self.can_start else None,
            unfinished=unfinished,
            poll=room_poll(room, watch, pace=PACE_SECONDS),
            **page,
        )
