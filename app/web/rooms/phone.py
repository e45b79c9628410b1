"""What every page of a seated player has, whatever the activity."""

from dataclasses import dataclass

from flask import render_template

from app.game.activities import LineUp
from app.store.rooms import seats, tables
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web.http import addresses
from app.web.live.watches import Watch, onlookers_pace, room_poll
from app.web.rooms import holdups
from app.web.rooms.access import room_url
from app.web.rooms.holdups import Holdups
from app.web.rooms.names import room_title, seat_name
from app.web.rooms.wall import Interruption, interruption


@dataclass(frozen=True)
class GroupControls:
    """The controls with which a group's creator runs it from their own phone."""

    link: str
    players: list[Seat]
    latest_number: int
    can_start: bool
    holdups: Holdups | None
    interruption: Interruption | None


@dataclass(frozen=True)
class Phone:
    visit: Visit
    seat: Seat

    def render(self, template: str, watch: Watch = Watch.OWN, onlookers: int = 0, **view: object) -> str:
        room = self.visit.room
        group = self._group_controls() if self._runs_group else None
        watch = Watch.ALL if group else watch
        pace = 0.0 if watch is Watch.OWN else onlookers_pace(onlookers)
        if watch is Watch.OWN and self._both_choosing:
            watch = Watch.CHOOSING
        return render_template(
            template,
            room=room,
            title=room_title(room),
            seat=self.seat,
            name=seat_name(self.seat),
            group=group,
            poll=room_poll(room, watch, self.seat, pace),
            pace_ms=round(1000 * pace),
            **view,
        )

    @property
    def _both_choosing(self) -> bool:
        table = self.visit.table
        return table is not None and len(table.chairs) == len(table.awaited) == 2

    @property
    def _runs_group(self) -> bool:
        """Whether this phone has the group's controls. Any activity but a line-up is run from the wall."""
        room, latest = self.visit.room, self.visit.latest
        return room.is_group and room.hosted and (latest is None or isinstance(latest.activity, LineUp))

    def _group_controls(self) -> GroupControls:
        room, latest = self.visit.room, self.visit.latest
        players = seats.present(room)
        seated = holdups.seated_among(players, tables.by_seat(latest.id)) if latest else []
        under_way = latest is not None and holdups.is_under_way(latest.activity, seated)
        return GroupControls(
            link=addresses.public_url(room_url(room)),
            players=players,
            latest_number=latest.number if latest else 0,
            can_start=not under_way,
            holdups=holdups.of(latest.activity, seated) if latest else None,
            interruption=interruption() if under_way else None,
        )
