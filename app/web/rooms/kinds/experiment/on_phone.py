"""An experiment, for one of its players."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from app.game.activities import Experiment, findings, working
from app.game.activities.base import Throws
from app.game.activities.findings import Question
from app.game.activities.seating import STRANGERS, TRIOS
from app.game.computer import RIVALS, Opponent
from app.game.match import Match, Score
from app.game.rules import Outcome
from app.game.table import Table
from app.store.rooms import credits, seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.credits import Done
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web.charts import BarChart, Figures, bar_chart
from app.web.language import N_, _
from app.web.language.labels import gesture_name, outcome_name, thinking
from app.web.live.watches import Watch
from app.web.rooms import visible_table
from app.web.rooms.kinds.experiment import asking, charts, checked, lessons, settings, verdicts, workings
from app.web.rooms.kinds.experiment.checked import Checked
from app.web.rooms.kinds.experiment.verdicts import Verdicts
from app.web.rooms.kinds.experiment.workings import Working
from app.web.rooms.names import Names, seat_name
from app.web.rooms.phone import Phone
from app.web.rooms.visible_table import VisibleTable

_SUMMARIES = {
    # Translators: The player won more than they lost, or less. It says nothing of their place in the class.
    Outcome.WIN: N_("You came out ahead!"),
    Outcome.LOSS: N_("You came out behind."),
    Outcome.TIE: N_("You won as much as you lost."),
}


@dataclass(frozen=True)
class Play:
    table: VisibleTable
    opponents: str
    rival: Opponent | None  # whose rounds are laid out, so that its habit can be found
    staged: Match  # its last round, and a verdict only where that is a matter of rounds against one side
    summary: tuple[Outcome, str] | None  # the verdict otherwise
    points: int | None
    note: str


@dataclass(frozen=True)
class Results:
    """The player's own results, and the class's once those are uncovered."""

    gestures_title: str
    gestures: list[BarChart]
    outcomes: list[BarChart]
    staying: list[BarChart]
    verdicts: Verdicts | None
    outlook: str
    may_download: bool


@dataclass(frozen=True)
class Task:
    """Working out chi-square."""

    done: Done
    tries_left: int
    is_own: bool = False
    counts: Figures | None = None  # while they may answer
    working: Working | None = None  # for their own counts, once they may not


def page(phone: Phone, stored: StoredActivity[Experiment]) -> str:
    experiment, table = stored.activity, phone.visit.table
    play = _play(phone.visit.room, experiment, table, phone.seat.id) if table else None
    lesson, due = lessons.of(experiment), asking.prediction_due(experiment, table, phone.seat.id)
    is_playing = table is not None and experiment.is_playing(table)
    # Most of a lesson's pages need no more than the table.
    done = credits.of_seat(stored.id, phone.seat.id) if lesson and (due or not is_playing) else Done()
    about = {
        "description": settings.describe(experiment),
        "play": play,
        "lesson": lesson,
        "to_predict": None if done.prediction else due,
        "predicted": _(lesson.prediction.options.get(done.prediction, "?"))
        if lesson and done.prediction
        else "",
    }
    if table and is_playing:
        throws = experiment.throws_at(table)
        return phone.render(
            "rooms/experiment/playing.html",
            Watch.OWN,
            0,
            may_randomise=throws is not Throws.CHOSEN,
            may_choose=throws is not Throws.RANDOM,
            at_own_pace=experiment.at_own_pace,
            **about,
        )
    if experiment.homework and experiment.ended and (table is None or table.open):
        # The results would give away what there is to find out.
        return phone.render("rooms/experiment/missed.html", receipt=_receipt(experiment, table, phone.seat))
    follows = experiment.shows_counts and not experiment.ended
    watch, onlookers = (Watch.ALL, seats.counts(phone.visit.room)[0]) if follows else (Watch.OWN, 0)
    return phone.render(
        "rooms/experiment/finished.html",
        watch,
        onlookers,
        ended=experiment.ended,
        receipt=_receipt(experiment, table, phone.seat) if experiment.at_own_pace else "",
        results=_results(phone, stored),
        task=_task(stored, phone, done) if lesson else None,
        **about,
    )


def _task(stored: StoredActivity[Experiment], phone: Phone, done: Done) -> Task | None:
    task, due = (
        Task(done, working.TRIES - done.answers),
        asking.sum_due(stored, phone.visit.table, phone.seat),
    )
    if due is None:
        return task if done.answers else None
    if asking.may_answer(done):
        return replace(task, is_own=due.is_own, counts=workings.counts_alone(due.test))
    return replace(task, working=workings.of(due.test, is_own=True) if due.is_own else None)


def _receipt(experiment: Experiment, table: Table | None, seat: Seat) -> str:
    """What the host will see of this player's work, since nobody is there to tell them."""
    played = table.chair_of(seat.id).score.total if table else 0
    if played == experiment.rounds and lessons.of(experiment):
        return _("You have played every round, as %(name)s.", name=seat_name(seat))
    if played == experiment.rounds:
        return _(
            "You have played every round, as %(name)s. There is nothing to hand in.", name=seat_name(seat)
        )
    return _("Rounds that you played: %(played)s of %(rounds)s.", played=played, rounds=experiment.rounds)


def _play(room: Room, experiment: Experiment, table: Table, seat: int) -> Play:
    names = Names.in_room(room, visible_table.named_at(table, seat), experiment.computer)
    seen, chair = visible_table.seen_from(table, seat, experiment.match, names), table.chair_of(seat)
    if experiment.seating is STRANGERS and len(table.seats) > 1:
        seen = replace(seen, them=None)  # even in a group of two, nobody is told whom they will meet
    match, has_points = seen.visible.match, experiment.rules.has_points
    one_to_one = not has_points and experiment.seating not in (STRANGERS, TRIOS)
    outcome = Outcome.of(chair.points if has_points else chair.score.net)
    return Play(
        table=seen,
        opponents=seen.them or _("The others"),
        rival=experiment.computer if experiment.computer in RIVALS else None,
        staged=match if one_to_one else replace(match, rounds=None),
        summary=(outcome, _(_SUMMARIES[outcome])) if match.over and not one_to_one else None,
        points=chair.points if has_points else None,
        note=_note(experiment, table, seat, seen),
    )


def _note(experiment: Experiment, table: Table, seat: int, seen: VisibleTable) -> str:
    if experiment.in_halves and experiment.is_playing(table) and table.rounds_played == experiment.first_half:
        return _("That was the first half. From now on, your throws are drawn at random.")
    if seat in table.replaced:
        return _("You were away, so you now play on with the computer.")
    notes = [_("Someone was away, so the computer has taken their place.")] if table.replaced else []
    if seen.last_met and not seen.them:
        # Translators: The person whom they played against, and no friend or team-mate.
        notes.append(_("Your partner in that round: %(name)s", name=seen.last_met))
    if seen.revealed:
        notes.append(thinking(seen.revealed))
    return Markup(" ").join(filter(None, notes))


def _results(phone: Phone, stored: StoredActivity[Experiment]) -> Results:
    experiment, table, seat = stored.activity, phone.visit.table, phone.seat
    read = checked.of(stored) if experiment.shows_counts else Checked(experiment)
    rules, checks = experiment.rules, read.checks
    # That nobody chose a gesture is one of the counts.
    all_random = (
        findings.all_random(experiment) if experiment.shows_counts else experiment.throws is Throws.RANDOM
    )
    thrown = tables.thrown(stored.id, seat.id, table, seat.previous_table_id) if table else {}
    own = {gesture: thrown.get((gesture, all_random), 0) for gesture in rules.gestures}
    gestures = [bar_chart(_("You"), own, gesture_name, rules.shares)]
    score = table.chair_of(seat.id).score if table else Score()
    own_outcomes = dict(zip(Outcome, (score.wins, score.losses, score.ties), strict=True))
    outcomes = [
        bar_chart(
            _("You"), own_outcomes, outcome_name, findings.outcome_shares(rules, experiment.seating.sides)
        )
    ]
    if experiment.in_halves:
        outcomes = _halves(experiment, table, seat)
    if experiment.shows_counts:
        gestures.append(charts.gestures(experiment, _("The class")))
        if not experiment.in_halves:
            outcomes.append(charts.outcomes(experiment, _("The class")))
    if lessons.hides_lines(experiment):
        gestures, outcomes = ([chart.without_lines() for chart in each] for each in (gestures, outcomes))
    return Results(
        gestures_title=_("Random gestures") if all_random else _("Chosen gestures"),
        gestures=gestures,
        outcomes=outcomes,
        staying=charts.staying(experiment, checks) if Question.STAYING in checks else [],
        verdicts=verdicts.of(read),
        outlook=_outlook(experiment),
        may_download=experiment.ended and experiment.shows_counts,
    )


def _halves(experiment: Experiment, table: Table | None, seat: Seat) -> list[BarChart]:
    """The player's outcomes in each half, and then the class's."""
    own = tables.outcomes(table, seat.id) if table else {}
    drawn = [
        bar_chart(
            caption,
            {outcome: own.get((outcome, randomised), 0) for outcome in Outcome},
            outcome_name,
            findings.outcome_shares(experiment.rules),
        )
        for caption, randomised in (
            (_("You, with chosen throws"), False),
            (_("You, with random throws"), True),
        )
    ]
    if experiment.shows_counts:
        captions = _("The class, with chosen throws"), _("The class, with random throws")
        drawn += charts.outcomes_by_half(experiment, captions)
    return drawn


def _outlook(experiment: Experiment) -> str:
    if not experiment.shows_counts:
        return _("The class’s results are covered until the host shows them.")
    if not experiment.ended:
        return _(
            "The class’s figures are those so far. The final ones come when the host ends the experiment."
        )
    if not experiment.shows_verdict:
        return _("The verdict is still covered.")
    return _("Stay here for the next activity.")
