"""A room's code is short enough to guess. Its link has an `invite` too, which is not."""

import hmac

from flask import current_app, request, session, url_for

from app.game.codes import read_code, read_key, unmangled
from app.store.rooms import returning, visits
from app.store.rooms.rooms import Room
from app.store.rooms.visits import Visit
from app.web.http import limits
from app.web.http.addresses import public_url


def invite_to(code: str) -> str:
    return hmac.new(str(current_app.secret_key).encode(), f"invite {code}".encode(), "sha256").hexdigest()[
        :12
    ]


def path(room: Room) -> str:
    return url_for("rooms.pages.show", code=room.code, invite=invite_to(room.code))


def link(room: Room) -> str:
    return public_url(path(room))


def find(typed: str) -> Visit | None:
    """The room with this code. For a stranger whose address has been guessing, there is none.

    That is settled before the room is read, or the time taken would tell a right code from a wrong one.
    """
    code, player = read_code(typed), session.get("player", "nobody")
    may_look = (
        limits.has_room(limits.UNKNOWN_CODES, request.remote_addr)
        or is_invited(code, typed)
        or returning.is_known_at(code, player, read_key(request.values.get("key", "")))
    )
    return visits.find(code, player) if may_look else None


def is_invited(code: str, typed: str = "") -> bool:
    """Whether the request has the invite, or an earlier one had. `typed` may be a whole link."""
    return (
        invite_to(code)
        in unmangled(f"{request.values.get('invite')} {session.get('invite')} {typed}").lower()
    )


def remember(room: Room) -> None:
    if is_invited(room.code) and session.get("invite") != invite_to(room.code):
        session["invite"] = invite_to(room.code)
