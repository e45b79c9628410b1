"""How a host looks after a room and its players."""

from dataclasses import dataclass

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.game.activities import Experiment
from app.store.database.transaction import snapshot
from app.store.rooms import activities, counters, play, returning, rooms, seats
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web import forms
from app.web.chance import rng
from app.web.forms import see
from app.web.language import _, player_name
from app.web.live.watches import Watch, room_poll
from app.web.rooms import door, earlier, kinds, roster
from app.web.rooms.access import enter_as_host, home_url, times_reopened
from app.web.rooms.names import room_title

blueprint = Blueprint("managing", __name__, url_prefix="/r/<code>")

PACE_SECONDS = 1.5


@dataclass(frozen=True)
class PlayerRow:
    seat: Seat
    name: str
    taken: bool  # by its nickname
    is_a_hosts: bool


@blueprint.get("/manage")
@snapshot()
def manage(code: str) -> str:
    visit = enter_as_host(code)
    room, listed = visit.room, _listed(visit.room)
    return render_template(
        "rooms/manage.html",
        room=room,
        times_reopened=times_reopened(visit),
        title=room_title(room),
        home=home_url(room),
        listed=listed,
        progress=roster.progress(room),
        may_compare=activities.last_of_kind(room, Experiment) is not None,
        may_reopen=visit.latest and visit.latest.activity.may_reopen,
        present=sum(row.seat.present for row in listed),
        activities=[(stored, kinds.heading(stored)) for stored in activities.of_room(room)],
        earlier=earlier.in_room(room.id),
        steps=kinds.step_label(visit),
        poll=room_poll(room, Watch.ALL, pace=PACE_SECONDS),
    )


@blueprint.post("/remove")
def remove_player(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    seat = _named_seat(visit.room)
    if not seat.removed:
        seats.change(seat, removed=True, freed=False)
        counters.tell_everyone(visit.room.id)  # any phone may be showing that nickname
        play.depart(visit, seat, rng)
    return see(url_for(".manage", code=visit.room.code))


@blueprint.post("/restore")
def restore_player(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    seat, page = _named_seat(visit.room), url_for(".manage", code=visit.room.code)
    if not forms.is_yes("taken", "yes"):
        returning.undo_taking(visit, seat, rng)
    elif seat.removed and seat.vacated:
        seats.change(seat, removed=False, freed=False)
        counters.tell_everyone(visit.room.id)
    elif seat.removed:
        if objection := _objection_to_restoring(visit.room, seat):
            forms.ask_again(objection, page)
        seats.change(seat, removed=False, freed=False)
        counters.tell_everyone(visit.room.id)
        play.restore(visit, seat, rng)
    return see(page)


@blueprint.post("/away")
def mark_away(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    seat, away = _named_seat(visit.room), forms.is_yes("away", "yes")
    play.mark_away(seat, away)
    if seat.present and not away:
        play.admit(visit, seat, rng)
    elif seat.present:
        play.excuse(visit, seat, rng)
    return see(url_for(".manage", code=visit.room.code))


@blueprint.post("/free")
def free_seat(code: str) -> ResponseReturnValue:
    """Offer a seat, or all, to whoever gives its nickname, or let a removed nickname be used again."""
    room = enter_as_host(code).room
    if request.form["seat"] == "all":
        returning.free_all(room, forms.is_yes("freed", "yes"))
    elif (seat := _named_seat(room)).pretend:  # or its simulated rounds would pass for a person's
        abort(400)
    else:
        seats.change(seat, freed=forms.is_yes("freed", "yes"))
    counters.tell_everyone(room.id)
    return see(url_for(".manage", code=room.code))


@blueprint.post("/settings")
def change_settings(code: str) -> ResponseReturnValue:
    room = enter_as_host(code).room
    for name in ("locked", "generated_names"):
        if name in request.form:
            rooms.change(room, **{name: forms.is_yes(name)})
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


def _listed(room: Room) -> list[PlayerRow]:
    """Everyone who has had a seat, since an old result may show any of their names.

    A removed player keeps their row, so that a second click finds no other Remove under it.
    """
    taken, of_hosts = returning.taken(room), returning.of_hosts(room)
    return [
        PlayerRow(seat, _name(seat, number), seat.id in taken and not seat.freed, seat.id in of_hosts)
        for number, seat in enumerate(seats.everyone(room).values(), 1)
    ]


def _name(seat: Seat, number: int) -> str:
    # Translators: Stands for a removed nickname in the host's list. Players are numbered as they arrive.
    return _("Player %(number)s", number=number) if seat.removed else player_name(seat.nickname)


def _objection_to_restoring(room: Room, seat: Seat) -> str | None:
    if seats.has_successor(room, seat):
        return _("That player has already joined again, under another nickname.")
    if any(holder.present for holder in seats.holders(room, seat.nickname)):
        return _("Someone else has taken that nickname since.")
    return door.why_full(room, new_seat=False)
