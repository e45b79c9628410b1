"""A student's prediction in a lesson, and their answer. Like a throw, neither has the room to itself."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from app.game.activities import Experiment, working
from app.game.codes import read_code
from app.store.rooms import activities, counters, credits, locks
from app.store.rooms.activities import StoredActivity
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web import forms
from app.web.forms import see
from app.web.language import _
from app.web.rooms.access import is_outdated, look_in, playing_url
from app.web.rooms.kinds.experiment import asking

blueprint = Blueprint("answering", __name__, url_prefix="/r/<code>")


@blueprint.post("/predict")
def predict(code: str) -> ResponseReturnValue:
    visit, seat, stored = _in_lesson(code)
    page = playing_url(visit.room)
    if stored and credits.of_seat(stored.id, seat.id).prediction:
        return see(page)
    due = stored and asking.prediction_due(stored.activity, visit.table, seat.id)
    if not (stored and due):
        forms.ask_again(_("It is too late, or too early, to predict that."), page)
    credits.note(stored.id, seat.id, prediction=forms.choice("prediction", due.options))
    return see(page)


@blueprint.post("/answer")
def answer(code: str) -> ResponseReturnValue:
    visit, seat, stored = _in_lesson(code)
    page, due = playing_url(visit.room), stored and asking.sum_due(stored, visit.table, seat)
    if not (stored and due):
        forms.ask_again(_("There is nothing to work out just now."), page)
    done = credits.of_seat(stored.id, seat.id)
    if asking.may_answer(done):
        hint = _("Type one number, such as 4.75.")
        typed = working.read_number(forms.required_text("answer", hint, page))
        if typed is None:
            forms.ask_again(hint, page, "answer")
        counters.redraw_seat(seat.id)
        credits.note(
            stored.id, seat.id, answers=done.answers + 1, answer_right=working.is_right(typed, due.test)
        )
    return see(page)


def _in_lesson(code: str) -> tuple[Visit, Seat, StoredActivity[Experiment] | None]:
    locks.share_room(read_code(code))
    visit = look_in(code)
    seat = visit.own_seat or abort(403, _("Only someone with a seat in this room can do that."))
    return visit, seat, None if is_outdated(visit) else activities.if_of_kind(visit.latest, Experiment)
