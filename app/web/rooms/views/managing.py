"""How a host looks after a room and its players."""

from dataclasses import dataclass

import regex
from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.store.rooms import activities, counters, play, rooms, seats, tables
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.store.transaction import snapshot
from app.web import forms
from app.web.forms import see
from app.web.language import _
from app.web.live.watches import Watch, room_poll
from app.web.player import rng
from app.web.rooms import door, kinds
from app.web.rooms.access import enter_as_host, home_url
from app.web.rooms.names import room_title

blueprint = Blueprint("managing", __name__, url_prefix="/r/<code>")

PACE_SECONDS = 1.5


@dataclass(frozen=True)
class Listed:
    seat: Seat
    name: str


@blueprint.get("/manage")
@snapshot()
def manage(code: str) -> str:
    visit = enter_as_host(code)
    room, just_removed = visit.room, request.args.get("removed", type=int)
    # A removed player keeps their row, so that a second click finds no other Remove under it.
    listed = [
        Listed(seat, _initial(seat) if seat.removed and seat.id != just_removed else seat.nickname)
        for seat in _seats_to_list(visit)
    ]
    return render_template(
        "rooms/manage.html",
        room=room,
        title=room_title(room),
        home=home_url(room),
        listed=listed,
        present=sum(row.seat.present for row in listed),
        activities=[(stored, kinds.heading(stored)) for stored in activities.of_room(room)],
        poll=room_poll(room, Watch.ALL, pace=PACE_SECONDS),
    )


@blueprint.post("/remove")
def remove_player(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    seat = _named_seat(visit.room)
    if not seat.removed:
        seats.change(seat, removed=True, freed=False)
        counters.tell_everyone(visit.room.id)  # any phone may be showing that nickname
        if stored := visit.latest:
            play.apply(stored, stored.activity.depart(seat.id, tables.of_seat(seat.id, stored.id), rng))
    return see(url_for(".manage", code=visit.room.code, removed=seat.id))


@blueprint.post("/restore")
def restore_player(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    seat, page = _named_seat(visit.room), url_for(".manage", code=visit.room.code)
    if seat.removed and seat.vacated:
        seats.change(seat, removed=False, freed=False)
        counters.tell_everyone(visit.room.id)
    elif seat.removed:
        if objection := _objection_to_restoring(visit.room, seat):
            forms.ask_again(objection, page)
        seats.change(seat, removed=False, freed=False)
        counters.tell_everyone(visit.room.id)
        if stored := visit.latest:
            play.apply(stored, stored.activity.admit(seat.id, tables.of_seat(seat.id, stored.id), rng))
    return see(page)


@blueprint.post("/free")
def free_seat(code: str) -> ResponseReturnValue:
    """Offer a seat to whoever gives its nickname, or let a removed nickname be used again."""
    room = enter_as_host(code).room
    seats.change(_named_seat(room), freed=forms.choice("freed", ("yes", "no"), "yes") == "yes")
    counters.tell_everyone(room.id)
    return see(url_for(".manage", code=room.code))


@blueprint.post("/settings")
def change_settings(code: str) -> ResponseReturnValue:
    room = enter_as_host(code).room
    for name in ("locked", "generated_names"):
        if name in request.form:
            rooms.change(room, **{name: forms.choice(name, ("yes", "no")) == "yes"})
    counters.tell_everyone(room.id)
    return see(url_for(".manage", code=room.code))


@blueprint.post("/delete")
def delete(code: str) -> ResponseReturnValue:
    room = enter_as_host(code).room
    rooms.remove(room)
    flash(_("Room %(code)s has been deleted, with its players and results.", code=room.code))
    return see(url_for("rooms.pages.index"))


def _named_seat(room: Room) -> Seat:
    return seats.by_id(room, forms.number("seat")) or abort(400)


def _seats_to_list(visit: Visit) -> list[Seat]:
    """The seats to list. Whoever left is listed only while the latest activity may show others their name."""
    everyone, in_company = seats.everyone(visit.room).values(), set()
    if visit.latest and any(seat.vacated for seat in everyone):
        in_company = {seat for seat, table in tables.by_seat(visit.latest.id).items() if len(table.seats) > 1}
    return [seat for seat in everyone if seat.removed or not seat.vacated or seat.id in in_company]


def _initial(seat: Seat) -> str:
    """The nickname's first character: enough for the host to know it by, and too little to offend."""
    first, *_rest = regex.findall(r"\X", seat.nickname)
    return f"{first}…"


def _objection_to_restoring(room: Room, seat: Seat) -> str | None:
    if seats.has_successor(room, seat):
        return _("That player has already joined again, under another nickname.")
    if any(holder.present for holder in seats.holders(room, seat.nickname)):
        return _("Someone else has taken that nickname since.")
    return door.why_full(room, new_seat=False)
