"""A room's code is short enough to guess. Its link has an `invite` too, which is not."""

from flask import request, session, url_for

from app.game.codes import read_code, read_key, unmangled
from app.store.players.secrecy import hashed
from app.store.rooms import returning, rooms, visits
from app.store.rooms.rooms import Room
from app.store.rooms.visits import Visit
from app.web.http import limits
from app.web.http.addresses import public_url


def invite_to(room: Room) -> str:
    return hashed(f"invite {room.id}")[:12]


def path(room: Room) -> str:
    return url_for("rooms.pages.show", code=room.code, invite=invite_to(room))


def link(room: Room) -> str:
    return public_url(path(room))


def find(typed: str) -> Visit | None:
    """The room with this code. For a stranger whose address has been guessing, there is none."""
    visit = visits.find(read_code(typed), session.get("player"))
    if visit is None or visit.seat or visit.room.hosted or is_invited(visit.room, typed):
        return visit
    return (
        visit if limits.has_room(limits.UNKNOWN_CODES, request.remote_addr) or _is_known(visit.room) else None
    )


def is_invited(room: Room, typed: str = "") -> bool:
    """Whether the request has the invite, or an earlier one had. `typed` may be a whole link."""
    return (
        invite_to(room)
        in unmangled(f"{request.values.get('invite')} {session.get('invite')} {typed}").lower()
    )


def remember(room: Room) -> None:
    if is_invited(room) and session.get("invite") != invite_to(room):
        session["invite"] = invite_to(room)


def _is_known(room: Room) -> bool:
    has_key = hashed(read_key(request.values.get("key", ""))) == hashed(rooms.host_key(room))
    return has_key or returning.taken_from(room, session.get("player", "nobody")) is not None
