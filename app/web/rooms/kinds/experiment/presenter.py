"""An experiment on phones and on the projector."""

from dataclasses import dataclass, replace

from flask import request

from app.game.activities import Experiment, findings
from app.game.activities.findings import PATTERNS, Question
from app.game.activities.seating import TRIOS
from app.game.computer import RIVALS
from app.game.statistics import TwoWay
from app.store.rooms import activities, credits, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web.charts import Figures
from app.web.language import N_, _
from app.web.rooms import waiting_for
from app.web.rooms.cards import Card
from app.web.rooms.kinds.at_tables import AtTablesPresenter
from app.web.rooms.kinds.base import InCsv, Mark, Progress
from app.web.rooms.kinds.experiment import (
    asking,
    charts,
    checked,
    homework,
    lessons,
    offers,
    on_phone,
    settings,
    slides,
    verdicts,
    workings,
)
from app.web.rooms.kinds.experiment.slides import Slide
from app.web.rooms.kinds.experiment.verdicts import Verdicts
from app.web.rooms.phone import Phone
from app.web.rooms.projector import Projector
from app.web.rooms.showing import Showing

_PREDICTIONS = {
    Question.HALVES: N_("Will the class do better with chosen throws, or with random ones?"),
    Question.GESTURES: N_("Which gesture will the class throw most, and by how much?"),
    Question.OUTCOMES: N_("Will the class win more rounds than it loses?"),
    Question.TIES: N_("With five gestures, how often will a round be a tie?"),
    Question.TRIOS: N_("How often will all three gestures be the same? How often all different?"),
    Question.STAYING: N_("Who is likelier to keep their gesture: a winner or a loser?"),
}


@dataclass(frozen=True)
class Roll:
    """A player in the list of those who are playing."""

    seat: Seat
    played: int
    playing: bool
    late: bool
    replaceable: bool


@dataclass(frozen=True)
class OnProjector:
    rounds: int
    pooled_rounds: int
    played: int
    players: int
    finished: int
    playing: int
    listed: list[Roll]
    unlisted: int  # of those who are playing
    in_company: bool  # players share tables, so one can keep others waiting
    slides: list[Slide]  # none while covered
    showing: str
    question: str
    prediction: str
    to_work_out: str  # what the class is asked while the counts show, and the verdict does not
    worksheet: Figures | None  # the working, left blank for printing
    instructions: list[str]  # for the host to pass on, while students come in their own time
    verdicts: Verdicts | None
    to_uncover: str | None  # the host's next step
    compare_with: int | None


class ExperimentPresenter(AtTablesPresenter[Experiment]):
    def cards(self) -> list[Card]:
        return offers.all_cards()

    def remember(self, activity: Experiment) -> None:
        offers.remember(activity)

    def from_form(self, asking_page: str) -> Experiment:
        lesson = request.form.get("lesson", "")
        return replace(settings.from_form(asking_page), lesson=lesson if lesson in lessons.BY_NAME else "")

    def objection(self, room: Room, activity: Experiment) -> str | None:
        if activity.homework and (lesson := lessons.of(activity)) and lesson.has_points:
            return _("This lesson needs classmates to play against, so it cannot be homework.")
        return None

    def step(self, room: Room, stored: StoredActivity[Experiment], *, watched: bool) -> bool:
        asking.rehearse(room, stored)
        moved = super().step(room, stored, watched=watched)
        asking.rehearse(room, stored)
        return moved

    def describe(self, activity: Experiment) -> str:
        return settings.title(activity)

    def phone(self, phone: Phone, stored: StoredActivity[Experiment]) -> str:
        return on_phone.page(phone, stored)

    def projector(self, projector: Projector, stored: StoredActivity[Experiment]) -> tuple[str, object]:
        experiment, lesson, read = stored.activity, lessons.of(stored.activity), checked.of(stored)
        told, question = verdicts.of(read), lessons.questions(experiment)[0]
        shown = slides.of(projector, experiment, read.checks) if experiment.shows_counts else []
        if told and told.answer and told.answer.figures:
            shown.insert(0, Slide("figures", _("Points")))
        if told and told.answer and told.answer.working:
            shown.insert(1, Slide("working", _("The working")))
        if told:
            shown.append(Slide("more", _("More")))
        names, wanted = [slide.name for slide in shown], Showing.of(projector.visit.room).slide
        playing = waiting_for.still_playing(experiment, projector.seated)
        listed = _listed(experiment, projector.counted, playing)
        step = "verdict" if experiment.shows_counts else "counts"
        return "rooms/experiment/projector.html", OnProjector(
            rounds=experiment.rounds,
            pooled_rounds=experiment.pool.rounds,
            played=sum(table.rounds_played for _seat, table in projector.counted),
            players=len(projector.counted),
            finished=sum(not table.open for _seat, table in projector.counted),
            playing=len(playing),
            listed=listed,
            unlisted=len(playing) - sum(row.playing and row.seat.present for row in listed),
            in_company=experiment.in_company,
            slides=shown,
            showing=wanted if wanted in names else next(iter(names), ""),
            question=_(lesson.question if lesson else _PREDICTIONS[question]),
            prediction=_(lesson.prediction.question if lesson else _PREDICTIONS[question]),
            to_work_out=_to_work_out(stored, question),
            worksheet=_worksheet(experiment) if lesson and not told else None,
            instructions=homework.instructions(experiment, projector.visit.room),
            verdicts=told,
            to_uncover=step if experiment.ended and not told else None,
            compare_with=_earlier_to_compare(projector, stored) if experiment.ended else None,
        )

    def progress(self, stored: StoredActivity[Experiment]) -> Progress:
        hint = _(
            "The numbers show the rounds that each has played in activity %(number)s.", number=stored.number
        )
        marks = {
            seat: Mark(table.chair_of(seat).score.total) for seat, table in tables.by_seat(stored.id).items()
        }
        return Progress(hint, stored.activity.rounds, marks)

    def in_csv(self, activity: Experiment, *, for_host: bool) -> InCsv:
        usual = InCsv(
            activity.opponent,
            activity.computer.label,
            sides_are_secret=True,
            lesson=activity.lesson,
            rounds_set=activity.rounds,
        )
        if activity.computer in RIVALS and not (for_host or activity.shows_verdict):
            return replace(usual, against="rival", computer="Rival")  # its real name would tell its habit
        return (
            replace(usual, names_opponents=False, patterns=PATTERNS) if activity.seating is TRIOS else usual
        )


def _worksheet(experiment: Experiment) -> Figures | None:
    question = lessons.questions(experiment)[0]
    if question is Question.STAYING:
        return None
    return workings.blank(TwoWay([]) if question is Question.HALVES else findings.test(experiment, question))


def _to_work_out(stored: StoredActivity[Experiment], question: Question) -> str:
    experiment = stored.activity
    if not experiment.ended or experiment.shows_verdict:
        return ""
    if lessons.of(experiment) and question is not Question.STAYING and not experiment.homework:
        right = sum(bool(done.answer_right) for done in credits.by_seat(stored.id).values())
        return _(
            "The counts are in. Work out χ², and send it from your phone. Right so far: %(right)s.",
            right=right,
        )
    if lessons.hides_lines(experiment):
        return _("The counts are in. Are they what chance would give?")
    if question is Question.HALVES:
        return _("The counts are in. Is the gap between the two halves more than chance?")
    return _(
        "The counts are in. In the chart “%(chart)s”, is the gap from the dashed lines more than chance?",
        chart=charts.title(question),
    )


def _listed(
    experiment: Experiment, seated: waiting_for.Seated, playing: list[waiting_for.Player]
) -> list[Roll]:
    """The players to list, in order of arrival. Those who finish stay, so that no button moves.

    Of a crowd, only those furthest behind are listed. The absent are always among them.
    """
    late = {player.seat.id for player in playing if player.late}
    if len(seated) > waiting_for.MOST_LISTED:
        behind = sorted(seated, key=lambda each: (each[1].rounds_played, each[0].id not in late))
        seated = sorted(behind[: waiting_for.MOST_LISTED], key=lambda each: each[0].id)
    return [
        Roll(
            seat=seat,
            played=table.rounds_played,
            playing=experiment.is_playing(table),
            late=seat.id in late,
            replaceable=seat.present and experiment.may_replace(seat.id, table),
        )
        for seat, table in seated
    ]


def _earlier_to_compare(projector: Projector, stored: StoredActivity[Experiment]) -> int | None:
    earlier = activities.last_of_kind(projector.visit.room, Experiment, before=stored.number)
    if earlier and findings.comparable(earlier.activity, stored.activity):
        return earlier.number
    return None
