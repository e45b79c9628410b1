"""What someone without a seat sees of a room."""

from dataclasses import dataclass

from flask import render_template, request, session

from app.game.text import tidy
from app.store.rooms import returning, seats
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web import belongings
from app.web.language import _, ngettext, player_name
from app.web.live.watches import Watch, room_poll
from app.web.player import player_id
from app.web.rooms import invites, roster
from app.web.rooms.earlier import once_a_phase
from app.web.rooms.names import room_title


@dataclass(frozen=True)
class Door:
    removed: bool
    left: Seat | None  # the seat that they left
    taken: Seat | None  # the seat that another browser has taken from them
    place: int | None  # in the activity that they walked out of
    has_order: bool  # they have left, and can see how the latest line-up ended
    closed: str | None  # why nobody new can come in
    nickname: str
    freed: list[Seat]
    belongings: list[str]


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
    room, earlier, latest = visit.room, visit.seat, visit.latest
    invites.remember(room)
    typed = tidy(request.args.get("name", ""))
    if typed and not earlier and (seat := returning.by_nickname(room, typed, player_id())):
        return render_template("rooms/same_player.html", room=room, seat=seat, question=_question(room, seat))
    removed = bool(earlier and earlier.removed)
    taken = None if earlier else returning.taken_from(room, player_id())
    door = Door(
        removed=removed,
        left=None if removed else earlier,
        taken=taken if taken and not taken.removed else None,
        place=latest.activity.place_of(earlier.id) if latest and earlier and not removed else None,
        has_order=bool(earlier and not removed and once_a_phase(room.id, room.phase).line_ups),
        closed=why_closed(room),
        nickname="" if removed or taken or "another" in request.args else session.get("nickname", ""),
        freed=returning.freed(room, player_id()),
        belongings=belongings.own(),
    )
    poll = room_poll(room, Watch.PROGRESS if door.closed else Watch.OWN)
    return render_template("rooms/join.html", room=room, title=room_title(room), door=door, poll=poll)


def _question(room: Room, seat: Seat) -> str:
    name, (played, rounds) = player_name(seat.nickname), roster.rounds_played(room, seat)
    if not rounds:
        return _("Are you %(name)s, who was here before?", name=name)
    return ngettext(
        "Are you %(name)s, who has played %(played)s of %(count)s round?",
        "Are you %(name)s, who has played %(played)s of %(count)s rounds?",
        rounds,
        name=name,
        played=played,
    )
