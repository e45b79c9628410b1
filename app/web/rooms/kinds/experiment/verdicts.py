"""A chi-square test in words that a 13-year-old can follow, and that claim no more than the data holds."""

import math
from dataclasses import dataclass, replace

from markupsafe import Markup

from app.game.activities import Experiment
from app.game.activities.checks import Check, Gap
from app.game.activities.findings import LEVEL, Question
from app.game.computer import RIVALS
from app.game.statistics import ChanceTest, ChiSquare, Pearson, Stratified
from app.web.charts import SMALLEST_P, BarChart, Figures, bar_chart, evidence, p_value
from app.web.language import N_, _, ngettext, percent, sentences
from app.web.language.labels import habit
from app.web.rooms.kinds.experiment import charts, headlines, lessons, workings
from app.web.rooms.kinds.experiment.checked import Checked
from app.web.rooms.kinds.experiment.lessons import Lesson
from app.web.rooms.kinds.experiment.workings import Working

_HYPOTHESES = {
    Question.HALVES: N_("Hypothesis: each outcome is as likely with chosen throws as with random ones."),
    Question.GESTURES: N_("Hypothesis: every gesture is equally likely."),
    Question.OUTCOMES: N_("Hypothesis: luck alone decides how the rounds come out."),
    Question.TIES: N_("Hypothesis: a round has a one in five chance of being a tie."),
    Question.TRIOS: N_("Hypothesis: luck alone decides how many of the three gestures match."),
    Question.STAYING: N_(
        "Hypothesis: a win, a loss or a tie makes no difference to who keeps their gesture."
    ),
    Question.STEPS: N_("Hypothesis: repeating a gesture, stepping up and stepping down are equally likely."),
}
_OF_ROUNDS = (Question.OUTCOMES, Question.TIES, Question.TRIOS)
_SPREADS = {
    Gap.TOO_FEW_STUDENTS: N_("The class is too small to check whether a few students account for it."),
    Gap.MAYBE_A_FEW: N_("But a few students may account for it."),
    Gap.WHOLE_CLASS: N_("It shows in the class as a whole."),
}


@dataclass(frozen=True)
class Verdict:
    """A test's result. Each part is whole sentences."""

    hypothesis: str
    conclusion: str
    odds: str = ""  # the p-value, in words
    level: str = ""  # the p-value, against the level
    spread: str = ""  # whether a gap is the whole class's
    caveat: str = ""
    method: str = ""
    second_check: str = ""


@dataclass(frozen=True)
class Answer:
    """The answer to a lesson's question."""

    headline: str
    evidence: str
    prediction: str  # what was asked
    predictions: BarChart | None
    figures: Figures | None
    working: Working | None


@dataclass(frozen=True)
class Verdicts:
    main: Verdict
    others: list[Verdict]
    habit: str | None  # a rival's
    answer: Answer | None


def of(checked: Checked) -> Verdicts | None:
    experiment, lesson = checked.experiment, lessons.of(checked.experiment)
    if not experiment.shows_verdict:
        return None
    first, *others = (
        _checked(experiment, each, checked.checks[each]) for each in lessons.questions(experiment)
    )
    told_habit = habit(experiment.computer) if experiment.computer in RIVALS else None
    return Verdicts(first, others, told_habit, _answer(lesson, checked, first) if lesson else None)


def _answer(lesson: Lesson, checked: Checked, told: Verdict) -> Answer:
    test, options, has_rounds = (
        checked.checks[lesson.test].by_throw,
        lesson.prediction.options,
        checked.students > 0,
    )
    counts = {option: checked.predictions[option] for option in options}
    predictions = bar_chart(_("The class predicted"), counts, lambda option: _(options[option]))
    return Answer(
        headline=lesson.headline(checked) if has_rounds else headlines.too_few(),
        evidence=sentences(evidence(test) + Markup("."), told.second_check)
        if test.enough
        else told.conclusion,
        prediction=_(lesson.prediction.question),
        predictions=predictions.without_lines() if any(counts.values()) else None,
        figures=lesson.figures(checked) if lesson.figures and has_rounds else None,
        working=workings.of(test) if isinstance(test, Pearson) else None,
    )


def of_comparison(check: Check, question: Question) -> Verdict:
    if question in (Question.GESTURES, Question.STAYING):
        hypothesis = _("Hypothesis: the players throw alike in both experiments.")
    else:
        hypothesis = _("Hypothesis: each outcome is as likely in one experiment as in the other.")
    told = _with_second_check(
        tell(hypothesis, check.by_throw, charts.title(question), counts_rounds=True), check
    )
    if check.gap is Gap.WHOLE_CLASS:  # there may be two classes
        return replace(told, spread=_("It does not come from just a few students."))
    return told


def tell(hypothesis: str, test: ChanceTest, chart: str | None, counts_rounds: bool) -> Verdict:
    """The verdict of one test. `chart` is the title of the chart that shows its counts, if any does."""
    if not test.enough:
        return Verdict(hypothesis, _too_few(test, counts_rounds))
    values, caveat = {"p": p_value(test), "level": percent(LEVEL)}, ""
    if test.is_significant(LEVEL):
        # Translators: The first value is a formula, such as "p = 0.03". The level is that of significance.
        level = _("So %(p)s, which is below the %(level)s level.", **values)
    else:
        level = _("So %(p)s, which is not below the %(level)s level.", **values)
        caveat = _("This does not prove the hypothesis.")
    return Verdict(
        hypothesis, _conclusion(test, chart), _odds(test.p), level, caveat=caveat, method=_method(test)
    )


def _checked(experiment: Experiment, question: Question, check: Check) -> Verdict:
    of_rounds = question in _OF_ROUNDS
    chart = None if experiment.in_halves else charts.title(question)  # each of its charts has two parts
    told = tell(_hypothesis(experiment, question), check.by_throw, chart, of_rounds)
    if question is Question.HALVES and check.by_throw.enough:
        told = replace(told, conclusion=_between_halves(check.by_throw))
    elif experiment.in_halves and question is not Question.HALVES:
        told = replace(told, hypothesis=sentences(told.hypothesis, _("Only chosen throws count here.")))
    return _with_second_check(told, check)


def _with_second_check(told: Verdict, check: Check) -> Verdict:
    if check.gap not in _SPREADS:
        return told
    if check.gap is Gap.TOO_FEW_STUDENTS:
        return replace(told, spread=_(_SPREADS[check.gap]))
    second = _("A second check goes student by student (%(evidence)s).", evidence=evidence(check.by_student))
    return replace(told, spread=_(_SPREADS[check.gap]), second_check=second)


def _hypothesis(experiment: Experiment, question: Question) -> str:
    if question is Question.GESTURES and experiment.rules.has_points:
        return _("Hypothesis: the class throws the mix that nobody can exploit.")
    return _(_HYPOTHESES[question])


def _conclusion(test: ChanceTest, chart: str | None) -> str:
    values = {"chart": chart, "evidence": evidence(test)}
    if test.is_significant(LEVEL):
        if chart:
            return _("In the chart “%(chart)s”, the gap is more than chance (%(evidence)s).", **values)
        return _("The gap is more than chance (%(evidence)s).", **values)
    if chart:
        return _("In the chart “%(chart)s”, the gap could be chance (%(evidence)s).", **values)
    return _("The gap could be chance (%(evidence)s).", **values)


def _between_halves(test: ChanceTest) -> str:
    if test.is_significant(LEVEL):
        return _(
            "Between the two halves, the gap is more than chance (%(evidence)s).", evidence=evidence(test)
        )
    return _("Between the two halves, the gap could be chance (%(evidence)s).", evidence=evidence(test))


def _method(test: ChanceTest) -> str:
    if isinstance(test, ChiSquare):
        return _("The test is chi-square goodness of fit. It treats throws as independent.")
    if isinstance(test, Stratified):
        return _("The test is Cochran-Mantel-Haenszel. It compares throws that followed the same gesture.")
    return _("The test is chi-square on a two-way table. It treats throws as independent.")


def _odds(p: float) -> str:
    # Rounded down, so that a p just under the level is never told as the level itself.
    times = math.floor(1000 * p)
    if times == 0:
        tries = round(1 / SMALLEST_P) if p < SMALLEST_P else 1000
        return _(
            "If that were true, a gap at least this big would turn up less than once in %(tries)s tries.",
            tries=tries,
        )
    return ngettext(
        "If that were true, a gap at least this big would turn up about %(count)s time in 1,000 tries.",
        "If that were true, a gap at least this big would turn up about %(count)s times in 1,000 tries.",
        times,
    )


def _too_few(test: ChanceTest, counts_rounds: bool) -> str:
    if not isinstance(test, ChiSquare):
        return _("Some of the expected counts are too small to test, so there is no verdict.")
    if counts_rounds:
        return ngettext(
            "There is fewer than %(count)s round to go on, too few for a verdict.",
            "There are fewer than %(count)s rounds to go on, too few for a verdict.",
            test.needed,
        )
    return ngettext(
        "There is fewer than %(count)s throw to go on, too few for a verdict.",
        "There are fewer than %(count)s throws to go on, too few for a verdict.",
        test.needed,
    )
