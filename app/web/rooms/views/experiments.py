"""What a host does with experiments: replace an absent player, uncover results, reopen one, compare two."""

from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.game.activities import Experiment, findings
from app.game.activities.experiment import Uncovered
from app.game.statistics import TwoWay
from app.store.rooms import activities, counters, play, rooms, seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.web import forms
from app.web.charts import BarChart
from app.web.forms import see
from app.web.language import _
from app.web.live.watches import Watch, room_poll
from app.web.player import rng
from app.web.rooms.access import enter_as_host, home_url, is_outdated, room_url, wall_url
from app.web.rooms.kinds.experiment import charts, settings, verdicts
from app.web.rooms.kinds.experiment.verdicts import Verdict
from app.web.rooms.names import activity_title, room_title
from app.web.rooms.wall import has_moved_on

blueprint = Blueprint("experiments", __name__, url_prefix="/r/<code>")

_STEPS = {"counts": Uncovered.COUNTS, "verdict": Uncovered.VERDICT}


@dataclass(frozen=True)
class Comparison:
    charts: list[BarChart]
    verdict: Verdict | None


@blueprint.post("/replace")
def replace_with_computer(code: str) -> ResponseReturnValue:
    """Replace a player, unless they have thrown or another activity has begun since the host looked."""
    visit = enter_as_host(code)
    stored, seat = visit.latest, seats.by_id(visit.room, forms.number("seat")) or abort(400)
    now = {"latest": stored and stored.number, f"turn_{seat.id}": seat.turn}
    stale = any(field in request.form and forms.number(field) != value for field, value in now.items())
    if stored and not stale and (table := tables.of_seat(seat.id, stored.id)):
        play.apply(stored, stored.activity.replace(seat.id, table, rng))
    return see(home_url(visit.room))


@blueprint.post("/reveal")
def reveal(code: str) -> ResponseReturnValue:
    """Uncover a step of a hidden experiment: the one with this `number`, or else the latest."""
    visit = enter_as_host(code)
    room, step = visit.room, _STEPS[forms.choice("step", _STEPS)]
    hidden = [stored for stored in _experiments(room) if stored.activity.hidden]
    if "number" in request.form:
        hidden = [stored for stored in hidden if stored.number == forms.number("number")] or abort(400)
    if not hidden:
        return see(room_url(room))
    stored = hidden[-1]
    if not stored.activity.ended:
        forms.ask_again(_("End the experiment first. Then you can uncover its results."), room_url(room))
    play.apply(stored, stored.activity.uncover(step))
    rooms.reset_wall(room.id)
    counters.tell_everyone(room.id)
    return see(wall_url(visit, stored.number))


@blueprint.post("/reopen")
def reopen(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    page, latest = home_url(visit.room), activities.if_of_kind(visit.latest, Experiment)
    if latest is None or is_outdated(visit):
        forms.ask_again(_("An experiment can be reopened only until the next activity starts."), page)
    play.reopen(visit.room, latest, rng)
    return see(page)


@blueprint.get("/compare")
def compare(code: str) -> ResponseReturnValue:
    room = enter_as_host(code).room
    if has_moved_on(room):
        return see(room_url(room))
    stored = {each.number: each for each in _experiments(room)}
    last_but_one, last = [0, 0, *stored][-2:]
    first = stored.get(request.args.get("a", last_but_one, type=int))
    second = stored.get(request.args.get("b", last, type=int))
    objection = _objection(first, second)
    return render_template(
        "rooms/experiment/compare.html",
        room=room,
        title=room_title(room),
        offered=[(number, _label(each)) for number, each in stored.items()],
        chosen={"a": first and first.number, "b": second and second.number},
        poll=room_poll(room, Watch.OWN),
        objection=objection,
        comparison=_comparison(first, second) if first and second and not objection else None,
    )


def _experiments(room: Room) -> list[StoredActivity[Experiment]]:
    return activities.of_kind(room, Experiment)


def _label(stored: StoredActivity[Experiment]) -> str:
    return activity_title(stored.number, settings.describe(stored.activity))


def _objection(
    first: StoredActivity[Experiment] | None, second: StoredActivity[Experiment] | None
) -> str | None:
    if first is None or second is None or first.id == second.id:
        return _("Choose two different experiments to compare.")
    if not findings.comparable(first.activity, second.activity):
        return _("These two cannot be compared: they need the same rules and the same number of sides.")
    if not (first.activity.shows_counts and second.activity.shows_counts):
        return _("One of these is still covered. Uncover its counts first.")
    return None


def _comparison(first: StoredActivity[Experiment], second: StoredActivity[Experiment]) -> Comparison:
    tests = findings.side_by_side(first.activity, second.activity)
    drawn = [
        charts.outcomes(stored.activity, _label(stored), test)
        for stored, test in zip((first, second), tests, strict=True)
    ]
    if not (first.activity.shows_verdict and second.activity.shows_verdict):
        return Comparison(drawn, None)
    hypothesis = _("Hypothesis: each outcome is as likely in one experiment as in the other.")
    table = TwoWay([list(test.counts.values()) for test in tests])
    return Comparison(drawn, verdicts.tell(hypothesis, table, _("Outcomes"), counts_rounds=True))
