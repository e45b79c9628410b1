"""How a host runs an activity and directs the projector. In a group, the players may do some of it."""

from urllib.parse import urlencode

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.game.activities import KINDS, Refusal
from app.store.rooms import activities, counters, play, rooms, seats, tables
from app.store.rooms.rooms import Room
from app.store.rooms.visits import Visit
from app.web import forms
from app.web.chance import rng
from app.web.forms import see
from app.web.http import limits
from app.web.language import N_, _, ngettext
from app.web.player import player_id
from app.web.rooms import groups, kinds, showing, waiting_for
from app.web.rooms.access import (
    enter,
    enter_as_host,
    home_url,
    is_from_before_reopening,
    is_outdated,
    on_projector,
    require_host,
    room_url,
)
from app.web.rooms.kinds.experiment.slides import SLIDES

blueprint = Blueprint("running", __name__, url_prefix="/r/<code>")

_REFUSALS = {
    Refusal.NEEDS_TWO: N_("That needs at least 2 players."),
    Refusal.NEEDS_PLAYERS: N_("Students are seated together at the start, so let them join first."),
    Refusal.POINTS_NEED_PAIRS: N_("Wins can differ in worth only between classmates or strangers."),
    Refusal.POINTS_NEED_CLASSIC: N_("Wins can differ in worth only with the classic three gestures."),
    Refusal.OPPONENT_NEEDS_CLASSIC: N_("The learner and the rivals know only the classic three gestures."),
    Refusal.HALVES_NEED_COMPUTER: N_("Two halves work only against the computer, the learner or a rival."),
}


@blueprint.url_defaults
def _stay_on_projector(_endpoint: str, values: dict[str, object]) -> None:
    values.update(on_projector())


@blueprint.post("/start")
def start(code: str) -> ResponseReturnValue:
    visit = _enter_to_run(code)
    room, latest, page = visit.room, visit.latest, home_url(visit.room)
    kind = forms.choice("activity", KINDS)
    if not KINDS[kind].runs_from_phones or "anyway" in request.form:
        require_host(room)
    presenter = kinds.PRESENTERS[kind]
    activity = presenter.from_form(page)
    if is_outdated(visit):
        return see(page)
    if latest is None:
        _require_patience(room, page)
    present = seats.present(room)
    players = [seat.id for seat in present if activity.includes_the_away or not seat.away]
    if refusal := activity.refusal(len(players)):
        forms.ask_again(_(_REFUSALS[refusal]), page)
    if objection := presenter.objection(room, activity):
        forms.ask_again(objection, page)
    if latest and latest.number >= activities.MAX_ACTIVITIES:
        full = ngettext(
            "A room holds %(count)s activity at most. Start a new room for more.",
            "A room holds %(count)s activities at most. Start a new room for more.",
            activities.MAX_ACTIVITIES,
        )
        forms.ask_again(full, page)
    if latest and "anyway" not in request.form:
        seated = waiting_for.seated_among(present, tables.by_seat(latest.id))
        if latest.activity.has_make_ups or waiting_for.is_under_way(latest.activity, seated):
            wanted = forms.own_fields()
            return see(home_url(room, next=urlencode(wanted | {"latest": latest.number}), phase=room.phase))
    limits.spend(limits.STARTS, player_id())
    play.start(room, latest, activity, players, rng)
    if room.hosted:
        presenter.remember(activity)
    return see(page)


@blueprint.post("/end")
def end(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    if visit.latest and not is_outdated(visit) and not is_from_before_reopening(visit):
        play.apply(visit.latest, visit.latest.activity.end())
    return see(home_url(visit.room))


@blueprint.post("/forfeit")
def forfeit(code: str) -> ResponseReturnValue:
    """Forfeit the named seats. Each comes with its turn, so whoever threw since the host looked is spared."""
    visit = _enter_to_run(code)
    room, named, page = visit.room, set(request.form["seats"].split()), home_url(visit.room)
    awaited = kinds.presenter_of(visit.latest.activity).awaited(room, visit.latest) if visit.latest else []
    absent = [seat for seat in awaited if f"{seat.id}-{seat.turn}" in named]
    if not absent or is_outdated(visit):
        return see(page)
    if not room.hosted and visit.own_seat in awaited:
        forms.ask_again(_("Make your own throw first."), page)
    _require_patience(room, page)
    play.forfeit(visit, absent, rng)
    if groups.runs_itself(visit):
        for seat in absent:
            play.mark_away(seat, True)
    return see(page)


@blueprint.post("/wall")
def direct_projector(code: str) -> ResponseReturnValue:
    """Choose what is on the projector, or pause it. It is stored, so the host's phone can do it too."""
    visit = enter_as_host(code)
    room = visit.room
    if is_outdated(visit):
        return see(room_url(room, **on_projector()))
    if request.form.keys() & {"show", "number", "a"}:
        number = forms.number("number") if "number" in request.form else None
        slide = forms.choice("show", SLIDES) if "show" in request.form else ""
        showing.asked_for(visit, number, slide).put_on_projector(room)
    if "paused" in request.form:
        rooms.change(room, paused=forms.is_yes("paused"))
        counters.tell_everyone(room.id)  # a paused projector listens for nothing less
    return see(room_url(room, **on_projector()))


def _enter_to_run(code: str) -> Visit:
    """The visit of a host, or of anyone seated in a group that runs itself."""
    visit = enter(code)
    if not (visit.own_seat and groups.runs_itself(visit)):
        require_host(visit.room)
    return visit


def _require_patience(room: Room, page: str) -> None:
    if groups.seconds_to_wait(room):
        forms.ask_again(_("The game has just moved. Give the others half a minute."), page)
