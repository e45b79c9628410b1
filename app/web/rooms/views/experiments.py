"""What a host does with experiments: replace an absent player, uncover results, reopen one, compare two."""

from dataclasses import replace

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.game.activities import Experiment
from app.game.activities.experiment import Uncovered
from app.game.codes import read_code
from app.store.database.transaction import snapshot
from app.store.rooms import activities, counters, locks, play, rooms, seats
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.web import forms
from app.web.chance import rng
from app.web.forms import see
from app.web.language import _
from app.web.live.watches import Watch, room_poll
from app.web.rooms import showing
from app.web.rooms.access import (
    enter_as_host,
    home_url,
    is_from_before_reopening,
    is_outdated,
    on_projector,
    room_url,
)
from app.web.rooms.kinds.experiment import asking, comparing
from app.web.rooms.names import room_title
from app.web.rooms.projector import has_moved_on

blueprint = Blueprint("experiments", __name__, url_prefix="/r/<code>")

_STEPS = {"counts": Uncovered.COUNTS, "verdict": Uncovered.VERDICT}


@blueprint.url_defaults
def _stay_on_projector(_endpoint: str, values: dict[str, object]) -> None:
    values.update(on_projector())


@blueprint.post("/replace")
def replace_with_computer(code: str) -> ResponseReturnValue:
    """Replace a player, unless they have thrown or another activity has begun since the host looked."""
    visit = enter_as_host(code)
    stored, seat = visit.latest, seats.by_id(visit.room, forms.number("seat")) or abort(400)
    now = {"latest": stored and stored.number, f"turn_{seat.id}": seat.turn}
    if not any(field in request.form and forms.number(field) != value for field, value in now.items()):
        play.excuse(visit, seat, rng)
    return see(home_url(visit.room))


@blueprint.post("/reveal")
def reveal(code: str) -> ResponseReturnValue:
    """Uncover a step of a hidden experiment: the one with this `number`, or else the latest."""
    if forms.is_yes("both"):
        return _reveal_both(code)
    visit = enter_as_host(code)
    room, step = visit.room, _STEPS[forms.choice("step", _STEPS)]
    hidden = [stored for stored in activities.of_kind(room, Experiment) if stored.activity.hidden]
    if "number" in request.form:
        hidden = [stored for stored in hidden if stored.number == forms.number("number")] or abort(400)
    if not hidden:
        return see(room_url(room))
    stored = hidden[-1]
    if not stored.activity.ended:
        forms.ask_again(_("End the experiment first. Then you can uncover its results."), room_url(room))
    if step > stored.activity.uncovered:  # or it has come again, and the projector may have moved on
        _uncover(room, stored, step)
        rooms.reset_projector(room.id)
        showing.asked_for(visit, stored.number).put_on_projector(room)
    return see(room_url(room, **on_projector()))


def _reveal_both(code: str) -> ResponseReturnValue:
    """Uncover a step of two experiments that are being compared, which may be in other rooms."""
    keys = request.form["a"], request.form["b"]
    for each in sorted({read_code(code), *map(read_code, keys)}):  # in one order, so that none can deadlock
        locks.lock_room(each)
    visit, step = enter_as_host(code), _STEPS[forms.choice("step", _STEPS)]
    for compared in filter(None, (comparing.named(visit.room, key) for key in keys)):
        _uncover(compared.room, compared.stored, step)
    showing.asked_for(visit, None).put_on_projector(visit.room)
    return see(room_url(visit.room, **on_projector()))


def _uncover(room: Room, stored: StoredActivity[Experiment], step: Uncovered) -> None:
    changes = stored.activity.uncover(step)
    play.apply(stored, changes)
    asking.rehearse(room, replace(stored, activity=changes.activity))
    counters.tell_everyone(room.id)


@blueprint.post("/reopen")
def reopen(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    page, latest = home_url(visit.room), activities.if_of_kind(visit.latest, Experiment)
    if latest is None or is_outdated(visit):
        forms.ask_again(_("An experiment can be reopened only until the next activity starts."), page)
    if not is_from_before_reopening(visit):
        play.reopen(visit.room, latest, rng)
    return see(page)


@blueprint.get("/compare")
@snapshot()
def compare(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    room = visit.room
    if has_moved_on(room):
        return see(room_url(room, **on_projector()))
    offered = comparing.offered(room)
    first, second = (
        comparing.named(room, request.args[name]) if name in request.args else usual
        for name, usual in zip("ab", comparing.usual_pair(offered), strict=True)
    )
    objection = comparing.objection(first, second)
    if any("-" in request.args.get(name, "") and not found for name, found in (("a", first), ("b", second))):
        objection = _("To compare with another room, use a browser that hosts both rooms.")
    return render_template(
        "rooms/experiment/compare.html",
        room=room,
        title=room_title(room),
        offered={each.key: each for each in (*offered, first, second) if each}.values(),
        chosen={"a": first and first.key, "b": second and second.key},
        poll=room_poll(room, Watch.OWN),
        objection=objection,
        unfinished=comparing.without_verdict(first, second),
        latest_number=visit.latest.number if visit.latest else 0,
        comparison=comparing.comparison(first, second) if first and second and not objection else None,
    )
