"""A room's rounds as CSV: whole for its host, and without names for the class. Values stay in English."""

import hmac
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

from flask import Blueprint, Response, abort, current_app

from app.game.activities import KINDS, Activity
from app.game.rules import Gesture
from app.store.rooms import activities, results, seats
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.web.downloads import csv_download
from app.web.language import _
from app.web.rooms import kinds
from app.web.rooms.access import enter_as_host, look_in

blueprint = Blueprint("downloads", __name__, url_prefix="/r/<code>")

COLUMNS = (
    "activity_number activity match player opponent round gesture opponent_gesture outcome randomised "
    "counted forfeit against rules points pattern place started_utc"
).split()


@blueprint.get("/results.csv")
def whole(code: str) -> Response:
    room = enter_as_host(code).room
    names = dict.fromkeys(KINDS, _Nicknames(room))
    rows = _rows(activities.of_room(room), names, for_host=True)
    return csv_download(f"rps-room-{room.code}.csv", COLUMNS, rows)


@blueprint.get("/class.csv")
def for_class(code: str) -> Response:
    visit = look_in(code)
    room, own = visit.room, visit.own_seat
    if not (own or room.hosted):
        abort(403, _("Only someone with a seat in this room can download its data."))
    shown = [each for each in activities.of_room(room) if each.activity.ended and each.activity.shows_counts]
    you = {own.id: "you"} if own else {}
    others = seats.everyone(room).keys() - you
    names = {kind: _numbered(others, kind) | you for kind in KINDS}
    return csv_download(f"rps-class-{room.code}.csv", COLUMNS, _rows(shown, names, for_host=False))


class _Nicknames(dict[int, str]):
    """Nicknames by seat, read when one is missed, since players may join while a long file is being sent."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def __missing__(self, seat_id: int) -> str:
        self.update({seat.id: seat.nickname for seat in seats.everyone(self._room).values()})
        return self.get(seat_id, "")


def _numbered(seat_ids: Iterable[int], kind: str) -> dict[int, str]:
    """Names such as "player 3", in a secret order for each kind of activity.

    Arrivals, brackets and places were all on the wall, so those orders would give the players away.
    """
    secret = str(current_app.secret_key).encode()
    shuffled = sorted(seat_ids, key=lambda seat: hmac.digest(secret, f"{kind} {seat}".encode(), "sha256"))
    return {seat: f"player {number}" for number, seat in enumerate(shuffled, 1)}


def _rows(
    stored: Iterable[StoredActivity[Activity]],
    names_by_kind: Mapping[str, Mapping[int, str]],
    *,
    for_host: bool,
) -> Iterator[list[object]]:
    for each in stored:
        activity, names = each.activity, names_by_kind[each.activity.kind]
        about = kinds.presenter_of(activity).in_csv(activity, for_host=for_host)
        started = (
            f"{datetime.fromtimestamp(each.started_at, UTC):%Y-%m-%d %H:%M:%S}" if each.started_at else ""
        )
        for match, line in results.lines(each.id):
            met_one = about.names_opponents and line.opponent_gesture
            opponent = names[line.partner_id] if line.partner_id else about.computer if met_one else ""
            yield [
                *(each.number, activity.kind, match, names[line.seat_id]),
                opponent if about.names_opponents else "",
                *(line.number, line.gesture, line.opponent_gesture if met_one else ""),
                *(line.outcome, line.randomised, line.counted, line.gesture is None),
                *(about.against, activity.rules.name),
                activity.rules.points(Gesture(line.gesture), Gesture(met_one)) if met_one else "",
                *(about.patterns.get(line.gestures), about.places.get(line.seat_id), started),
            ]
