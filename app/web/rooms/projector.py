"""What the host puts on the wall."""

from dataclasses import dataclass
from typing import Any

from flask import render_template, request

from app.game.match import Score
from app.store.rooms import activities, experiments, knockouts, matches, seats
from app.store.rooms.activities import Activity, Kind
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web.live import Watch, room_poll
from app.web.rooms.results import experiment_results, knockout_results


@dataclass(frozen=True)
class Standing:
    seat: Seat
    score: Score
    playing: bool
    partner: Seat | None
    awaited: bool  # has yet to throw this round
    partner_waiting: bool


def projector_page(room: Room) -> str:
    held = activities.of_room(room)
    latest = held[-1] if held else None
    # An earlier activity can be put back on the wall, and number 0 is the joining screen.
    wanted = request.args.get("activity", len(held), type=int)
    activity = held[wanted - 1] if 0 < wanted <= len(held) else None
    page: dict[str, Any] = {
        "room": room,
        "activity": activity,
        "latest": latest,
        "can_start": not activities.is_under_way(latest),
        "poll": None if "paused" in request.args else room_poll(room, Watch.ALL),
        "default_rounds": experiments.DEFAULT_ROUNDS,
        "max_rounds": experiments.MAX_ROUNDS,
    }
    if activity is None:
        return render_template("rooms/projector/lobby.html", players=seats.present(room), **page)
    everyone = seats.everyone(room)
    page["standings"] = _standings(activity, everyone)
    if activity.kind == Kind.KNOCKOUT:
        page["points"] = {each.seat.id: each.score.wins for each in page["standings"] if each.playing}
        page |= knockout_results(knockouts.bracket(activity), everyone)
        return render_template("rooms/projector/knockout.html", **page)
    page |= experiment_results(experiments.pool(activity))
    return render_template("rooms/projector/experiment.html", **page)


def _standings(activity: Activity, everyone: dict[int, Seat]) -> list[Standing]:
    """Each player's latest match, in order of arrival, so that the host's buttons hold still."""
    latest = {seat_id: match for match in matches.of_activity(activity) for seat_id in match.seats}
    standings = []
    for seat in everyone.values():
        if seat.removed or (match := latest.get(seat.id)) is None:
            continue
        side, score, awaited = match.side_of(seat.id), match.versus.match.score, match.awaited
        partner = None if match.sealed else everyone[match.seats[1 - side]]
        standings.append(
            Standing(
                seat=seat,
                score=score.seen_by(side),
                playing=match.open,
                partner=partner,
                awaited=seat.id in awaited,
                partner_waiting=partner is not None and awaited == [seat.id],
            )
        )
    return standings
