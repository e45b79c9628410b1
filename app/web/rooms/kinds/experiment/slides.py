"""An experiment's results on the projector, one idea at a time."""

from dataclasses import dataclass, field, replace

from app.game.activities import Experiment, findings
from app.game.activities.checks import Checks
from app.game.activities.findings import Question
from app.game.activities.seating import ALONE, STRANGERS, TRIOS
from app.game.match import Score
from app.web.charts import BarChart
from app.web.language import _, ngettext
from app.web.language.labels import gesture_name
from app.web.rooms.kinds.experiment import charts, lessons
from app.web.rooms.kinds.experiment.charts import Cell
from app.web.rooms.names import seat_name
from app.web.rooms.projector import Projector

SLIDES = (*Question, "rounds", "standings", "pairings", "share", "figures", "working", "more")
TOP_PLAYERS = 12


@dataclass(frozen=True)
class Ranked:
    name: str
    score: Score
    points: int | None


@dataclass(frozen=True)
class Curve:
    points: list[tuple[int, float]]
    expected: float
    label: str


@dataclass(frozen=True)
class Slide:
    name: str
    title: str
    about_lines: str = ""
    charts: list[BarChart] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    standings: list[Ranked] = field(default_factory=list)
    pairings: dict[str, list[Cell]] = field(default_factory=dict)
    curve: Curve | None = None


def of(projector: Projector, experiment: Experiment, checks: Checks) -> list[Slide]:
    """The experiment's slides. The verdict's is first, though five gestures lead while they are thrown."""
    asked = lessons.questions(experiment)
    if not experiment.ended:
        asked.sort(key=lambda question: question is Question.TIES)
    slides = [slide for question in asked if (slide := _answer(experiment, question, checks))]
    if experiment.seating is STRANGERS:
        note = _("The dashed lines are the shares that nobody can exploit.")
        slides.append(Slide("rounds", _("Round by round"), note, charts.by_round(experiment)))
    slides.append(_standings(projector, experiment))
    if experiment.seating is not TRIOS and not experiment.in_halves:  # these two would mix the halves
        slides += [_pairings(experiment), _curve(experiment)]
    if lessons.hides_lines(experiment):
        return [
            replace(slide, about_lines="", charts=[chart.without_lines() for chart in slide.charts])
            for slide in slides
            if slide.name != "share"
        ]
    return slides


def _answer(experiment: Experiment, question: Question, checks: Checks) -> Slide | None:
    match question:
        case Question.HALVES:
            return _halves(experiment)
        case Question.OUTCOMES | Question.TIES if experiment.in_halves:
            return None  # the slide of both halves has them
        case Question.GESTURES:
            return _gestures(experiment)
        case Question.OUTCOMES | Question.TRIOS:
            return _outcomes(experiment, question)
        case Question.TIES:
            return _outcomes(experiment, Question.OUTCOMES)
        case Question.STAYING:
            return _staying(experiment, checks)
    return None


def _halves(experiment: Experiment) -> Slide:
    note = _("The dashed lines are where chance would put the bars.")
    drawn = charts.outcomes_by_half(experiment, (_("Chosen throws"), _("Random throws")))
    return Slide(Question.HALVES, _("Both halves"), note, drawn)


def _staying(experiment: Experiment, checks: Checks) -> Slide:
    if checks:
        note = _("If the last round made no difference, each bar would end at its dashed line.")
    else:
        note = _("The dashed lines show how often the class stayed and shifted over all rounds.")
    return Slide(Question.STAYING, _("Stay or shift"), note, charts.staying(experiment, checks))


def _gestures(experiment: Experiment) -> Slide:
    if experiment.rules.has_points:
        note = _("The dashed lines are the shares that nobody can exploit.")
    else:
        note = _("The dashed lines are where chance would put the bars.")
    if experiment.in_halves:
        drawn = charts.gestures_by_half(experiment, (_("Chosen by students"), _("Thrown at random")))
        return Slide(Question.GESTURES, _("Gestures"), note, drawn)
    all_random, notes = findings.all_random(experiment), []
    randomised = experiment.pool.of("randomised", experiment.rules.gestures)
    if any(randomised.values()) and not all_random:
        listed = " · ".join(f"{gesture_name(gesture)} {count}" for gesture, count in randomised.items())
        notes.append(_("Thrown at random, and left out: %(counts)s", counts=listed))
    caption = _("Thrown at random") if all_random else _("Chosen by students")
    return Slide(Question.GESTURES, _("Gestures"), note, [charts.gestures(experiment, caption)], notes)


def _outcomes(experiment: Experiment, question: Question) -> Slide:
    rounds, note = experiment.pool.rounds, _("The dashed lines are where chance would put the bars.")
    if experiment.seating is ALONE:
        caption = ngettext("%(count)s round, for the students", "%(count)s rounds, for the students", rounds)
    else:
        caption = ngettext("%(count)s round, counted once", "%(count)s rounds, each counted once", rounds)
    if question is Question.TRIOS:
        ways = findings.trio_ways(experiment.rules)
        same, two, different = ways.values()
        note = _(
            "The dashed lines are chance: %(same)s, %(two)s and %(different)s in %(all)s.",
            same=same,
            two=two,
            different=different,
            all=sum(ways.values()),
        )
    return Slide(question, _("Outcomes"), note, [charts.outcomes(experiment, caption)])


def _standings(projector: Projector, experiment: Experiment) -> Slide:
    # What has ended stays as it ended, whoever is removed afterwards.
    listed = {seat.id for seat, _table in projector.counted}
    listed |= {seat for seat in projector.tables if experiment.ended and seat not in experiment.gone}
    ranked = experiment.ranked(projector.tables[seat].chair_of(seat) for seat in sorted(listed))
    standings = [
        Ranked(
            seat_name(projector.everyone[chair.seat]),
            chair.score,
            chair.points if experiment.rules.has_points else None,
        )
        for chair in ranked[:TOP_PLAYERS]
        if chair.seat
    ]
    notes = []
    if len(ranked) > TOP_PLAYERS:
        notes.append(_("The top %(shown)s of %(all)s.", shown=TOP_PLAYERS, all=len(ranked)))
    if any(projector.tables[seat].chair_of(seat).score.total for seat in projector.tables.keys() - listed):
        notes.append(_("The charts also count the rounds of players who were removed."))
    return Slide("standings", _("Standings"), notes=notes, standings=standings)


def _pairings(experiment: Experiment) -> Slide:
    if experiment.seating is ALONE:
        note = _("Rows are the student’s gestures, and columns the opponent’s.")
    else:
        note = ngettext(
            "%(count)s round, for the first of each pair. Rows are their gestures, and columns the other’s.",
            "%(count)s rounds, for the first of each pair. Rows are their gestures, and columns the other’s.",
            experiment.pool.rounds,
        )
    return Slide("pairings", _("Every pairing"), notes=[note], pairings=charts.pairings(experiment))


def _curve(experiment: Experiment) -> Slide:
    title = _("Win share so far") if experiment.seating is ALONE else _("Tie share so far")
    if not experiment.pool.rounds:
        return Slide("share", title, _("It appears with the first finished round. Watch where it settles."))
    curve = Curve(experiment.pool.trace(experiment.traced), charts.traced_share(experiment), title)
    return Slide("share", title, _("The dashed line is where chance would settle it."), curve=curve)
