"""What the host has put on the projector. The room stores it, so every screen of theirs shows the same."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qsl, urlencode

from flask import abort, request

from app.store.rooms import counters, rooms
from app.store.rooms.rooms import Room
from app.store.rooms.visits import Visit

JOINING_SCREEN = 0
# An activity's number, after its room's code if that is another. Nothing leaves the choice to the page.
_EXPERIMENT = re.compile(r"(([0-9A-Za-z]{6}-)?[0-9]{1,9})?")


@dataclass(frozen=True)
class Showing:
    slide: str = ""
    number: int | None = None  # an earlier activity's, or JOINING_SCREEN. None is the latest
    compared: tuple[str, str] | None = None  # two experiments, which then fill the projector

    @classmethod
    def of(cls, room: Room) -> Self:
        stored = dict(parse_qsl(room.showing, keep_blank_values=True))
        number = int(stored["number"]) if "number" in stored else None
        return cls(stored.get("slide", ""), number, (stored["a"], stored["b"]) if "a" in stored else None)

    def put_on_projector(self, room: Room) -> None:
        a, b = self.compared or (None, None)
        parts = {"slide": self.slide or None, "number": self.number, "a": a, "b": b}
        rooms.change(
            room, showing=urlencode({name: part for name, part in parts.items() if part is not None})
        )
        if room.paused or self.compared or Showing.of(room).compared:
            counters.tell_everyone(room.id)  # a paused projector, or a comparison, listens for nothing less


def asked_for(visit: Visit, number: int | None, slide: str = "") -> Showing:
    """That activity, or else the latest, unless the form names two experiments to compare."""
    latest = visit.latest.number if visit.latest else JOINING_SCREEN
    if number is not None and number > latest:
        abort(400)
    compared = (request.form["a"], request.form["b"]) if "a" in request.form else None
    if compared and not all(map(_EXPERIMENT.fullmatch, compared)):
        abort(400)
    return Showing(slide, None if number == latest else number, compared)
