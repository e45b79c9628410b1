"""A room's rounds as CSV: whole for its host, and without names for the class. Values stay in English."""

import hmac
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter

from flask import Blueprint, Response, abort, current_app

from app.game.activities import Activity
from app.game.rules import Gesture
from app.store.rooms import activities, results, seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.results import Line
from app.store.rooms.rooms import Room
from app.web.downloads import csv_download
from app.web.language import _
from app.web.rooms import kinds, roster
from app.web.rooms.access import enter_as_host, look_in
from app.web.workbooks import workbook_download

blueprint = Blueprint("downloads", __name__, url_prefix="/r/<code>")

COLUMNS = (
    "activity_number activity match player opponent round gesture opponent_gesture outcome randomised "
    "counted forfeit against rules points pattern place started_utc room pretend"
).split()

# A row to be: the number of its table, its record line, and whether it is the one that counts its round.
Placed = tuple[int, Line, bool]


@blueprint.get("/results.csv")
def whole(code: str) -> Response:
    room = enter_as_host(code).room
    return csv_download(f"rps-room-{room.code}.csv", COLUMNS, _rows_for_host(room))


@blueprint.get("/roster.csv")
def for_credit(code: str) -> Response:
    room = enter_as_host(code).room
    return csv_download(f"rps-roster-{room.code}.csv", roster.COLUMNS, roster.rows(room))


@blueprint.get("/roster.xlsx")
def workbook(code: str) -> Response:
    room = enter_as_host(code).room
    return workbook_download(f"rps-roster-{room.code}.xlsx", roster.COLUMNS, roster.rows(room))


@blueprint.get("/class.csv")
def for_class(code: str) -> Response:
    visit = look_in(code)
    room, own = visit.room, visit.own_seat
    if not (own or room.hosted):
        abort(403, _("Only someone with a seat in this room can download its data."))
    return csv_download(f"rps-class-{room.code}.csv", COLUMNS, _rows_for_class(room, own.id if own else None))


class _Nicknames(dict[int, str]):
    """Nicknames by seat, read when one is missed, since players may join while a long file is being sent."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def __missing__(self, seat_id: int) -> str:
        self.update({seat.id: seat.nickname for seat in seats.everyone(self._room).values()})
        return self.get(seat_id, "")


def _rows_for_host(room: Room) -> Iterator[list[object]]:
    names = _Nicknames(room)
    for stored in activities.of_room(room):
        numbered = enumerate(results.lines_by_table(results.table_ids(stored.id)), 1)
        placed = ((match, line, line.counted) for match, lines in numbered for line in lines)
        yield from _rows(room, stored, placed, names, for_host=True)


def _rows_for_class(room: Room, own: int | None) -> Iterator[list[object]]:
    """The rows with players and tables in secret orders, which are drawn anew for each activity.

    Arrivals, brackets and places were all on the projector, so those orders would give the players away.
    """
    shown = [each for each in activities.of_room(room) if each.activity.ended and each.activity.shows_counts]
    everyone = seats.everyone(room)
    for stored in shown:
        if own and stored.activity.has_make_ups and not _has_finished(stored, own):
            continue  # it would tell them what there is to find out
        order = _shuffled(everyone, f"activity {stored.id}")
        others = (seat for seat in order if seat != own)
        names = {seat: f"player {number}" for number, seat in enumerate(others, 1)}
        placed = _in_secret_order(stored, {seat: rank for rank, seat in enumerate(order)})
        yield from _rows(room, stored, placed, names | ({own: "you"} if own else {}), for_host=False)


def _has_finished(stored: StoredActivity[Activity], seat: int) -> bool:
    table = tables.by_seat(stored.id).get(seat)
    return table is not None and not table.open


def _in_secret_order(stored: StoredActivity[Activity], ranks: Mapping[int, int]) -> Iterator[Placed]:
    keeps_count = kinds.presenter_of(stored.activity).in_csv(stored.activity, for_host=False).sides_are_secret
    by_table = results.lines_by_table(_shuffled(results.table_ids(stored.id), "table"))
    # Someone may join an experiment that is reopened while the file is being sent.
    known = ([line for line in lines if line.seat_id in ranks] for lines in by_table)
    for match, lines in enumerate(filter(None, known), 1):
        for _number, group in groupby(lines, attrgetter("number")):
            round = sorted(group, key=lambda line: ranks[line.seat_id])
            played = any(line.counted for line in round)
            for line in round:
                yield match, line, line.counted if keeps_count else played and line is round[0]


def _shuffled(ids: Iterable[int], purpose: str) -> list[int]:
    """The ids in an order that is always the same, and that only the site can work out."""
    secret = str(current_app.secret_key).encode()
    return sorted(ids, key=lambda id: hmac.digest(secret, f"{purpose} {id}".encode(), "sha256"))


def _rows(
    room: Room,
    stored: StoredActivity[Activity],
    placed: Iterable[Placed],
    names: Mapping[int, str],
    *,
    for_host: bool,
) -> Iterator[list[object]]:
    activity, began = stored.activity, stored.started_at
    about = kinds.presenter_of(activity).in_csv(activity, for_host=for_host)
    started = f"{datetime.fromtimestamp(began, UTC):%Y-%m-%d %H:%M:%S}" if began else ""
    pretend = {seat.id for seat in seats.everyone(room).values() if seat.pretend} if room.pretend else set()
    for match, line, counted in placed:
        met_one = about.names_opponents and line.opponent_gesture
        opponent = names[line.partner_id] if line.partner_id else about.computer if met_one else ""
        yield [
            *(stored.number, activity.kind, match, names[line.seat_id]),
            opponent if about.names_opponents else "",
            *(line.number, line.gesture, line.opponent_gesture if met_one else ""),
            *(line.outcome, line.randomised, counted, line.gesture is None),
            *(about.against, activity.rules.name),
            activity.rules.points(Gesture(line.gesture), Gesture(met_one)) if met_one else "",
            *(about.patterns.get(line.gestures), about.places.get(line.seat_id), started),
            *(room.code, line.seat_id in pretend),
        ]
