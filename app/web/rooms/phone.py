"""What every page of a seated player has, whatever the activity."""

from dataclasses import dataclass

from flask import render_template

from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web.live.watches import Watch, onlookers_pace, room_poll
from app.web.rooms import earlier, groups
from app.web.rooms.names import room_title, seat_name


@dataclass(frozen=True)
class Phone:
    visit: Visit
    seat: Seat
    step_label: str | None

    def render(self, template: str, watch: Watch = Watch.OWN, onlookers: int = 0, **page: object) -> str:
        room = self.visit.room
        group = groups.seen_by(self.visit, self.seat) if groups.runs_itself(self.visit) else None
        if group:
            watch, onlookers = Watch.ALL, len(group.players) + len(group.away)
        pace = 0.0 if watch is Watch.OWN else onlookers_pace(onlookers)
        if watch is Watch.OWN and self._both_choosing:
            watch = Watch.CHOOSING
        latest, before = self.visit.latest, earlier.once_a_phase(room.id, room.phase)
        return render_template(
            template,
            room=room,
            title=room_title(room),
            seat=self.seat,
            name=seat_name(self.seat),
            group=group,
            earlier=earlier.Earlier(line_ups=before.line_ups) if group else before,
            latest=latest.number if latest else 0,
            steps=self.step_label,
            sits_out=self.seat.away and not self.visit.is_playing,
            poll=room_poll(room, watch, self.seat, pace),
            pace_ms=round(1000 * pace),
            **page,
        )

    @property
    def _both_choosing(self) -> bool:
        table = self.visit.table
        return table is not None and len(table.chairs) == len(table.awaited) == 2
