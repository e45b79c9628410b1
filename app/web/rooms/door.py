"""What someone without a seat sees of a room."""

from dataclasses import dataclass

from flask import render_template, session

from app.store.rooms import seats
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web.language import _, ngettext
from app.web.live.watches import Watch, room_poll
from app.web.player import player_id
from app.web.rooms.names import room_title


@dataclass(frozen=True)
class Door:
    removed: bool
    left: bool
    seat_taken: bool  # the host freed theirs, and another browser has it now
    place: int | None  # in the activity that they walked out of
    closed: str | None  # why nobody new can come in
    nickname: str
    on_offer: list[Seat]


def why_closed(room: Room) -> str | None:
    if room.locked and not room.hosted:
        return _("This room is locked. Ask the host to unlock it.")
    return why_full(room)


def why_full(room: Room, *, new_seat: bool = True) -> str | None:
    present, ever = seats.counts(room)
    if present >= seats.MAX_PLAYERS:
        return ngettext(
            "This room is full: the limit is %(count)s player.",
            "This room is full: the limit is %(count)s players.",
            seats.MAX_PLAYERS,
        )
    if new_seat and ever >= seats.MAX_SEATS:
        return ngettext(
            "This room has had %(count)s player in all, which is the limit. The host can start a new room.",
            "This room has had %(count)s players in all, which is the limit. The host can start a new room.",
            seats.MAX_SEATS,
        )
    return None


def page(visit: Visit) -> str:
    room, earlier = visit.room, visit.seat
    removed = bool(earlier and earlier.removed)
    taken = seats.taken_from(room, player_id())
    door = Door(
        removed=removed,
        left=bool(earlier and not removed),
        seat_taken=taken is not None and (earlier is None or earlier.id < taken.id),
        place=visit.latest.activity.place_of(earlier.id)
        if visit.latest and earlier and not removed
        else None,
        closed=why_closed(room),
        nickname="" if removed or (taken and taken.removed) else session.get("nickname", ""),
        on_offer=seats.on_offer(room, player_id()),
    )
    poll = room_poll(room, Watch.PROGRESS if door.closed else Watch.OWN)
    return render_template("rooms/join.html", room=room, title=room_title(room), door=door, poll=poll)
