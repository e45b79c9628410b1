"""What a player sees of a room."""

from dataclasses import dataclass
from typing import Any

from flask import render_template

from app.game.computer import SealedThrow
from app.game.rules import Gesture, Outcome
from app.game.statistics import count_of
from app.game.versus import VisibleMatch
from app.store.rooms import activities, experiments, knockouts, matches, seats
from app.store.rooms.activities import Activity, Kind
from app.store.rooms.matches import RoomMatch
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web.live import Watch, room_poll
from app.web.player import player_id
from app.web.rooms.results import experiment_results, knockout_results


@dataclass(frozen=True)
class MatchView:
    """A match from one seat, without the other side's hidden throw."""

    activity_id: int
    sight: VisibleMatch
    them: str
    open: bool
    forfeit: Outcome | None
    coin_toss: bool
    seal: str | None
    revealed: SealedThrow | None


def phone_page(room: Room) -> str:
    seat = seats.of_player(room, player_id())
    if seat is None or seat.removed:
        full = seats.is_full(room)
        return render_template(
            "rooms/join.html",
            seat=None,
            room=room,
            removed=seat,
            full=full,
            most=seats.MAX_PLAYERS,
            poll=room_poll(room, Watch.PROGRESS if full else Watch.OWN),
        )
    activity = activities.latest(room)
    page: dict[str, Any] = {"room": room, "seat": seat, "activity": activity}
    if activity is None:
        return render_template("rooms/lobby.html", poll=room_poll(room, Watch.OWN, seat), **page)
    page |= _matches(activity, seat)
    if page["current"] and page["current"].open:
        page["knockout_format"] = knockouts.FORMAT
        return render_template("rooms/match.html", poll=room_poll(room, Watch.OWN, seat), **page)
    if activity.kind == Kind.KNOCKOUT:
        page |= knockout_results(knockouts.bracket(activity), seats.everyone(room))
        return render_template("rooms/following.html", poll=room_poll(room, Watch.PROGRESS, seat), **page)
    page |= experiment_results(experiments.pool(activity)) | _own_results(activity, seat)
    return render_template("rooms/finished.html", poll=room_poll(room, Watch.OWN, seat), **page)


def _matches(activity: Activity, seat: Seat) -> dict[str, MatchView | None]:
    """The seat's match in this activity and, until that has a round, how the one before it ended."""
    played = matches.last_two(seat.id)
    if not played or played[0].activity_id != activity.id:
        return {"current": None, "previous": None}
    latest, *earlier = played
    ended = [match for match in earlier if match.versus.match.over or match.forfeited_by is not None]
    previous = _view(ended[0], seat, "The computer") if ended and not latest.versus.match.last else None
    return {"current": _view(latest, seat, activity.computer.label), "previous": previous}


def _view(match: RoomMatch, seat: Seat, computer: str) -> MatchView:
    side = match.side_of(seat.id)
    forfeits: dict[int | None, Outcome] = {side: Outcome.LOSS, 1 - side: Outcome.WIN}
    return MatchView(
        activity_id=match.activity_id,
        sight=match.versus.seen_by(side),
        them=computer if match.sealed else seats.by_id(match.seats[1 - side]).name,
        open=match.open,
        forfeit=forfeits.get(match.forfeited_by),
        coin_toss=match.coin_toss,
        seal=match.sealed.seal if match.sealed and match.open else None,
        revealed=match.revealed,
    )


def _own_results(activity: Activity, seat: Seat) -> dict[str, Any]:
    rounds = matches.rounds_of(activity, seat.id)
    return {
        "own_gestures": count_of(Gesture, [round.chosen for round in rounds]),
        "own_outcomes": count_of(Outcome, [round.outcome for round in rounds]),
    }
