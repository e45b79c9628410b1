"""Finding the room that a request is about, and who is asking. A POST locks the room."""

from flask import abort, request, session, url_for

from app.game.codes import read_code
from app.store.rooms import rooms, seats
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web import limits
from app.web.player import player_id


def find_room(code: str) -> Room:
    room = rooms.find(read_code(code), session.get("player"), lock=request.method == "POST")
    return room or limits.refuse_unknown_code()


def hosted_room(code: str) -> Room:
    room = find_room(code)
    if not room.hosted:
        abort(403, "Only the room’s host can do that.")
    return room


def own_seat(room: Room) -> Seat | None:
    seat = seats.of_player(room, player_id())
    return None if seat is None or seat.removed else seat


def room_url(room: Room) -> str:
    return url_for("rooms.pages.show", code=room.code)


def playing_url(room: Room) -> str:
    """A host plays on a page of their own, away from the projector."""
    return url_for("rooms.pages.play", code=room.code) if room.hosted else room_url(room)
