"""Polls: 204 while nothing has changed for the page that asks, and 200 once something has.

A page's poll URL carries the count that it was drawn at. Polls skip the session and tell nothing else.
"""

from enum import StrEnum

from flask import Blueprint, Response, url_for

from app.game.codes import read_code
from app.store import duels
from app.store.rooms import rooms
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat

blueprint = Blueprint("live", __name__, url_prefix="/live")


class Watch(StrEnum):
    OWN = "own"  # the player's match and the room's phase
    PROGRESS = "progress"  # those, and every decided knockout match or removed player
    ALL = "all"  # the projector


def room_poll(room: Room, watch: Watch, seat: Seat | None = None) -> str:
    seen = _count(watch, room.version, room.phase, room.progress, seat.version if seat else 0)
    return url_for("live.room", room_id=room.id, watch=watch, seat=seat.id if seat else 0, seen=seen)


@blueprint.get("/d/<code>/<int:seen>")
def duel(code: str, seen: int) -> Response:
    return _answer(duels.version(read_code(code)) == seen)


@blueprint.get(f"/r/<room_id>/<any({', '.join(Watch)}):watch>/<int(max={2**31 - 1}):seat>/<int:seen>")
def room(room_id: str, watch: str, seat: int, seen: int) -> Response:
    counters = rooms.counters(room_id, seat) if room_id.isalnum() else None
    return _answer(counters is not None and _count(Watch(watch), *counters) == seen)


def _count(watch: Watch, version: int, phase: int, progress: int, seat_version: int) -> int:
    """Counters only rise, so their sum changes whenever one of them does."""
    if watch is Watch.ALL:
        return version
    return phase + seat_version + (progress if watch is Watch.PROGRESS else 0)


def _answer(unchanged: bool) -> Response:
    return Response(status=204) if unchanged else Response("changed\n", mimetype="text/plain")
