"""A chi-square test in words that a 14-year-old can follow, and that claim no more than the data holds."""

import math
from dataclasses import dataclass

from app.game.activities import Experiment, findings
from app.game.activities.findings import LEVEL, Question
from app.game.computer import RIVALS
from app.game.statistics import ChanceTest, ChiSquare
from app.web.charts import evidence
from app.web.language import N_, _, ngettext, percent
from app.web.language.labels import habit

_HYPOTHESES = {
    Question.GESTURES: N_("Hypothesis: every gesture is equally likely."),
    Question.OUTCOMES: N_("Hypothesis: luck alone decides how the rounds come out."),
    Question.TRIOS: N_("Hypothesis: luck alone decides how many of the three gestures match."),
    Question.STAYING: N_(
        "Hypothesis: a win, a loss or a tie makes no difference to who keeps their gesture."
    ),
    Question.STEPS: N_("Hypothesis: repeating a gesture, stepping up and stepping down are equally likely."),
}
_OF_ROUNDS = (Question.OUTCOMES, Question.TRIOS)


@dataclass(frozen=True)
class Verdict:
    hypothesis: str
    conclusion: str
    odds: str = ""  # the p-value, in words
    caveat: str = ""
    method: str = ""


@dataclass(frozen=True)
class Verdicts:
    main: Verdict
    others: list[Verdict]
    habit: str | None  # a rival's


def of(experiment: Experiment) -> Verdicts | None:
    if not experiment.shows_verdict:
        return None
    first, *others = (
        tell(_hypothesis(experiment, question), findings.test(experiment, question), question in _OF_ROUNDS)
        for question in findings.questions(experiment)
    )
    return Verdicts(first, others, habit(experiment.computer) if experiment.computer in RIVALS else None)


def tell(hypothesis: str, test: ChanceTest, counts_rounds: bool) -> Verdict:
    if not test.enough:
        return Verdict(hypothesis, _too_few(test, counts_rounds))
    values = {"level": percent(LEVEL), "evidence": evidence(test)}
    if test.is_significant(LEVEL):
        conclusion = _(
            "That is below the %(level)s level: the gap is more than chance (%(evidence)s).", **values
        )
    else:
        conclusion = _(
            "That is not below the %(level)s level: the gap could be chance (%(evidence)s).",
            **values,
        )
    if isinstance(test, ChiSquare):
        method = _("The test is chi-square goodness of fit. It treats throws as independent.")
    else:
        method = _("The test is chi-square on a two-way table. It treats throws as independent.")
    caveat = "" if test.is_significant(LEVEL) else _("This does not prove the hypothesis.")
    return Verdict(hypothesis, conclusion, _odds(test.p), caveat, method)


def _hypothesis(experiment: Experiment, question: Question) -> str:
    if question is Question.GESTURES and experiment.rules.has_points:
        return _("Hypothesis: the class throws the mix that nobody can exploit, shown by the dashed lines.")
    return _(_HYPOTHESES[question])


def _odds(p: float) -> str:
    # Rounded down, so that a p just under the level is never told as the level itself.
    times = math.floor(1000 * p)
    if times == 0:
        return _("If that were true, a gap this big would turn up less than once in 1,000 tries.")
    return ngettext(
        "If that were true, a gap at least this big would turn up about %(count)s time in 1,000 tries.",
        "If that were true, a gap at least this big would turn up about %(count)s times in 1,000 tries.",
        times,
    )


def _too_few(test: ChanceTest, counts_rounds: bool) -> str:
    if not isinstance(test, ChiSquare):
        return _("Some of the counts are too small to test, so there is no verdict.")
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
