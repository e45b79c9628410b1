"""What a lesson asks of a student: a prediction, and chi-square worked out by hand."""

from dataclasses import dataclass
from typing import Any

from app.game.activities import Experiment, findings, working
from app.game.activities.seating import ALONE
from app.game.computer import Opponent
from app.game.rules import Outcome
from app.game.statistics import ChiSquare, Pearson
from app.game.table import Table
from app.store.rooms import credits, seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.credits import Done
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web.chance import rng
from app.web.rooms.kinds.experiment import checked, lessons
from app.web.rooms.kinds.experiment.lessons import Prediction

# How often a pretend student's answer is right.
PRETEND_RIGHT = 0.7


@dataclass(frozen=True)
class Sum:
    """Counts that a student may work out chi-square for."""

    test: Pearson
    is_own: bool  # they are the student's, in homework, and not the class's


def prediction_due(experiment: Experiment, table: Table | None, seat: int) -> Prediction | None:
    """The prediction that this student may make now, unless they have made it."""
    lesson = lessons.of(experiment)
    if lesson is None or table is None or experiment.shows_verdict:
        return None
    if lesson.prediction.comes_last:
        is_due = not experiment.is_playing(table) and table.chair_of(seat).score.total > 0
        # Whoever finished before a reopening may have read the verdict.
        is_due = is_due and (not experiment.reopened or tables.has_made_up(table, seat))
    else:
        is_due = not experiment.ended and table.chair_of(seat).latest_throw is None
    return lesson.prediction if is_due else None


def sum_due(stored: StoredActivity[Experiment], table: Table | None, seat: Seat) -> Sum | None:
    experiment, lesson = stored.activity, lessons.of(stored.activity)
    if lesson and experiment.homework:
        return Sum(_own_counts(stored, table, seat), is_own=True) if table and not table.open else None
    if lesson and experiment.ended and experiment.shows_counts and not experiment.shows_verdict:
        test = checked.of(stored).checks[lesson.test].by_throw
        return Sum(test, is_own=False) if isinstance(test, Pearson) and any(dict(test.cells)) else None
    return None


def may_answer(done: Done) -> bool:
    return not done.answer_right and done.answers < working.TRIES


def rehearse(room: Room, stored: StoredActivity[Experiment]) -> None:
    """Have each pretend student predict and answer by lot, as far as that is due."""
    if not room.pretend or not lessons.of(stored.activity):
        return
    by_seat, seated = credits.by_seat(stored.id), tables.by_seat(stored.id)
    for seat in (each for each in seats.present(room) if each.pretend):
        done, table = by_seat.get(seat.id, Done()), seated.get(seat.id)
        if not done.prediction and (due := prediction_due(stored.activity, table, seat.id)):
            credits.note(stored.id, seat.id, prediction=str(rng.choice(list(due.options))))
        if not done.answers and sum_due(stored, table, seat):
            credits.note(stored.id, seat.id, answers=1, answer_right=rng.random() < PRETEND_RIGHT)


def _own_counts(stored: StoredActivity[Experiment], table: Table, seat: Seat) -> ChiSquare[Any]:
    experiment, score = stored.activity, table.chair_of(seat.id).score
    if experiment.seating is ALONE and experiment.computer is not Opponent.RANDOM:
        counts = dict(zip(Outcome, (score.wins, score.losses, score.ties), strict=True))
        return ChiSquare(counts, findings.outcome_shares(experiment.rules))
    thrown = tables.thrown(stored.id, seat.id, table, seat.previous_table_id)
    own = {
        each: thrown.get((each, False), 0) + thrown.get((each, True), 0) for each in experiment.rules.gestures
    }
    return ChiSquare(own, experiment.rules.shares)
