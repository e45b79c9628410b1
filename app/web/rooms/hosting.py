"""What only a room's host can do."""

import hmac
import re
import unicodedata

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.game.codes import read_key
from app.game.computer import Opponent
from app.store.rooms import activities, departures, experiments, knockouts, matches, results, rooms, seats
from app.store.rooms.activities import Activity, Kind
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.transaction import snapshot
from app.web import forms
from app.web.downloads import csv_download
from app.web.forms import see
from app.web.player import player_id, rng
from app.web.rooms.access import find_room, hosted_room, room_url

blueprint = Blueprint("hosting", __name__, url_prefix="/r/<code>")


@blueprint.post("/start")
def start(code: str) -> ResponseReturnValue:
    room = hosted_room(code)
    kind = forms.choice("activity", list(Kind))
    opponent = forms.choice("opponent", experiments.OPPONENTS, Opponent.RANDOM)
    latest = activities.latest(room)
    if activities.is_under_way(latest) or _drawn_before(latest):
        return see(room_url(room))
    players = seats.available(room)
    if kind == Kind.KNOCKOUT:
        if len(players) < 2:
            forms.ask_again("A knockout needs at least 2 players.", room_url(room))
        knockouts.start(room, players, rng)
    elif opponent == experiments.CLASSMATE and not players:
        forms.ask_again("Classmates are paired at the start, so let them join first.", room_url(room))
    else:
        experiments.start(room, players, _rounds(room), opponent, rng)
    return see(room_url(room))


@blueprint.post("/end")
def end(code: str) -> ResponseReturnValue:
    room = hosted_room(code)
    activity = activities.latest(room)
    if activity and not activity.ended and not _drawn_before(activity):
        activities.end(activity)
    return see(room_url(room))


@blueprint.post("/forfeit")
def forfeit(code: str) -> ResponseReturnValue:
    """Each seat is named with its turn, so whoever has thrown since the host looked is spared."""
    room = hosted_room(code)
    named = set(request.form["seats"].split())
    absent = {seat.id for seat in seats.present(room) if f"{seat.id}-{seat.turn}" in named}
    activity = activities.latest(room)
    if activity and activity.kind == Kind.KNOCKOUT:
        for match in matches.of_activity(activity):
            knockouts.forfeit(activity, match, absent.intersection(match.awaited), rng)
    return see(room_url(room))


@blueprint.post("/replace")
def replace_with_computer(code: str) -> ResponseReturnValue:
    room = hosted_room(code)
    activity, match = activities.latest(room), matches.being_played_by(_named_seat(room).id)
    if activity and activity.kind == Kind.EXPERIMENT and match and match.second_seat is not None:
        experiments.split(activity, match, rng)
    return see(room_url(room))


@blueprint.get("/manage")
def manage(code: str) -> str:
    room = hosted_room(code)
    return render_template(
        "rooms/manage.html", room=room, players=seats.present(room), activities=activities.of_room(room)
    )


@blueprint.post("/remove")
def remove_player(code: str) -> ResponseReturnValue:
    room = hosted_room(code)
    seat = _named_seat(room)
    seats.remove(seat)
    rooms.note_progress(room.id)  # phones may be showing that nickname, or waiting for a free seat
    departures.play_on_without(room, seat, rng)
    return see(url_for(".manage", code=room.code))


@blueprint.post("/settings")
def change_settings(code: str) -> ResponseReturnValue:
    room = hosted_room(code)
    sent = [name for name in ("locked", "generated_names") if name in request.form]
    rooms.change_phase(room.id, **{name: forms.choice(name, ("yes", "no")) == "yes" for name in sent})
    return see(url_for(".manage", code=room.code))


@blueprint.get("/results.csv")
@snapshot()
def download(code: str) -> Response:
    room = hosted_room(code)
    return csv_download(f"rps-room-{room.code}.csv", results.COLUMNS, results.rows(room))


@blueprint.post("/delete")
def delete(code: str) -> ResponseReturnValue:
    rooms.remove(hosted_room(code))
    return see(url_for("rooms.pages.index"))


@blueprint.get("/host-link")
def show_host_link(code: str) -> str:
    room = hosted_room(code)
    path = url_for(".offer_hosting", code=room.code, key=rooms.host_key(room))
    return render_template("rooms/host_link.html", room=room, path=path)


@blueprint.get("/host")
def offer_hosting(code: str) -> ResponseReturnValue:
    room = _room_with_key(code, request.args.get("key", ""))
    if room.hosted:
        return see(room_url(room))
    return render_template("rooms/take_controls.html", room=room, key=request.args["key"])


@blueprint.post("/host")
def accept_hosting(code: str) -> ResponseReturnValue:
    room = _room_with_key(code, request.form["key"])
    if not room.hosted:
        rooms.add_host(room.id, player_id())
    return see(room_url(room))


def _room_with_key(code: str, key: str) -> Room:
    room = find_room(code)
    if not hmac.compare_digest(read_key(key).encode(), rooms.host_key(room).encode()):
        abort(403, "That host link is not right. Copy all of it and try again.")
    return room


def _named_seat(room: Room) -> Seat:
    return seats.everyone(room).get(forms.number("seat")) or abort(400)


def _drawn_before(latest: Activity | None) -> bool:
    """Whether the form comes from a page that was drawn before the latest activity began."""
    return "latest" in request.form and forms.number("latest") != (latest.number if latest else 0)


def _rounds(room: Room) -> int:
    typed = unicodedata.normalize("NFKC", request.form.get("rounds", "")).strip()
    if not typed:
        return experiments.DEFAULT_ROUNDS
    if not re.fullmatch(r"[0-9]{1,9}", typed) or not 1 <= int(typed) <= experiments.MAX_ROUNDS:
        forms.ask_again(f"Rounds must be a whole number from 1 to {experiments.MAX_ROUNDS}.", room_url(room))
    return int(typed)
