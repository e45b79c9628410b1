"""Finding the room that a request is about, and who is asking."""

from flask import abort, request, url_for

from app.game.codes import read_code
from app.store.rooms import counters, locks, rooms
from app.store.rooms.rooms import Room
from app.store.rooms.visits import Visit
from app.web import forms
from app.web.http import limits
from app.web.language import _
from app.web.rooms import invites


def look_in(code: str) -> Visit:
    return invites.find(code) or limits.refuse_unknown_code()


def enter(code: str) -> Visit:
    """The player's visit. A POST has the room to itself from here on, and puts off its expiry."""
    if request.method != "POST":
        return look_in(code)
    locks.lock_room(read_code(code))
    visit = look_in(code)
    rooms.renew(visit.room)
    counters.tell_hosts(visit.room.id)
    return visit


def enter_as_host(code: str) -> Visit:
    visit = enter(code)
    require_host(visit.room)
    return visit


def require_host(room: Room) -> None:
    if not room.hosted:
        abort(403, _("Only the room’s host can do that."))


def is_outdated(visit: Visit) -> bool:
    """Whether the form comes from a page that was drawn before the latest activity began."""
    return "latest" in request.form and forms.number("latest") != (visit.latest.number if visit.latest else 0)


def times_reopened(visit: Visit) -> int:
    return visit.latest.activity.times_reopened if visit.latest else 0


def is_from_before_reopening(visit: Visit) -> bool:
    """Whether the latest activity has been reopened since the form's page was drawn."""
    return "reopened" in request.form and forms.number("reopened") != times_reopened(visit)


def room_url(room: Room, **query: str | int) -> str:
    return url_for("rooms.pages.show", code=room.code, **query)  # type: ignore[arg-type]


def projector_url(visit: Visit, number: int) -> str:
    """The projector with that activity on it. An earlier one stays there only until the room moves on."""
    if visit.latest and visit.latest.number == number:
        return room_url(visit.room)
    room = look_in(visit.room.code).room  # this request may have raised its phase
    return room_url(room, activity=number, phase=room.phase)


def compare_url(room: Room, a: str, b: str) -> str:
    """The comparison that is on the projector. It stays there only until the room moves on."""
    return url_for("rooms.experiments.compare", code=room.code, a=a or None, b=b or None, phase=room.phase)


def playing_url(room: Room) -> str:
    """Where the player plays. A host has a page of their own for that, away from the projector."""
    return url_for("rooms.pages.play", code=room.code) if room.hosted else room_url(room)


def home_url(room: Room, **query: str | int) -> str:
    """Where its host runs the room from."""
    if room.is_group and room.hosted and not on_projector():
        return url_for("rooms.pages.play", code=room.code, **query)  # type: ignore[arg-type]
    return room_url(room, **query, **on_projector())


def on_projector() -> dict[str, str]:
    """What a group's projector page adds to its forms and links, which would lead to its creator's seat."""
    return {"projector": "yes"} if "projector" in request.args else {}
