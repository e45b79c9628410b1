"""The sentence that answers each lesson's question. It claims no more than the tests do."""

from typing import cast

from app.game.activities import earnings, findings
from app.game.activities.checks import Gap
from app.game.activities.findings import LEVEL, Question
from app.game.rules import GESTURES, Outcome
from app.game.statistics import ChanceTest, Stratified, TwoWay
from app.web.charts import Figures
from app.web.language import N_, _, ngettext, percent, sentences, signed
from app.web.language.labels import gesture_in_sentence, gesture_name, habit
from app.web.rooms.kinds.experiment.checked import Checked

_HOW_SURE = {
    # Translators: In these five, the finding is a whole clause, such as "The class threw rock too often".
    Gap.UNTESTED: N_("%(finding)s, but there are too few rounds to tell if that is chance."),
    Gap.COULD_BE_CHANCE: N_("%(finding)s, but the gap could be chance."),
    Gap.TOO_FEW_STUDENTS: N_(
        "%(finding)s, but the class is too small to tell if a few students account for it."
    ),
    Gap.MAYBE_A_FEW: N_("%(finding)s, but a few students may account for it."),
    Gap.WHOLE_CLASS: N_("%(finding)s, and the gap is more than chance."),
}


def halves(checked: Checked) -> str:
    both = findings.halves(checked.experiment)
    if not all(half.total for half in both):
        return too_few()
    chosen, random = ((half.counts[Outcome.WIN] - half.counts[Outcome.LOSS]) / half.total for half in both)
    gap = round(100 * abs(chosen - random))
    decided = TwoWay([[half.counts[Outcome.WIN], half.counts[Outcome.LOSS]] for half in both])
    if not gap:
        return _as_sure_as(
            _("Chosen and random throws scored the same"), checked, Question.HALVES, decided, is_even=True
        )
    if chosen > random:
        # Translators: A score is wins minus losses.
        finding = _("Chosen throws scored %(gap)s more than random ones in every 100 rounds", gap=gap)
    else:
        finding = _("Random throws scored %(gap)s more than chosen ones in every 100 rounds", gap=gap)
    return _as_sure_as(finding, checked, Question.HALVES, decided)


def gestures(checked: Checked) -> str:
    test = findings.gestures(checked.experiment)
    gaps = {
        gesture: count - expected for gesture, (count, expected) in zip(test.counts, test.cells, strict=True)
    }
    furthest = max(gaps, key=lambda gesture: (abs(gaps[gesture]), gaps[gesture]))
    values = {
        "gesture": gesture_in_sentence(furthest),
        "share": percent(test.counts[furthest], test.total),
        "chance": percent(float(checked.experiment.rules.shares[furthest])),
    }
    if not gaps[furthest]:
        return _("The class threw every gesture equally often.")
    if gaps[furthest] > 0:
        finding = _("The class threw %(gesture)s too often, %(share)s instead of %(chance)s", **values)
    else:
        finding = _("The class threw %(gesture)s too little, %(share)s instead of %(chance)s", **values)
    return _as_sure_as(finding, checked, Question.GESTURES)


def trios(checked: Checked) -> str:
    test, ways = findings.outcomes(checked.experiment), findings.trio_ways(checked.experiment.rules)
    same, two, different = (percent(count, test.total) for count in test.counts.values())
    finding = _(
        "All the same came %(same)s of the time, two the same %(two)s and all different %(different)s, "
        "where chance gives %(first)s, %(second)s and %(third)s in %(all)s",
        same=same,
        two=two,
        different=different,
        all=sum(ways.values()),
        **dict(zip(("first", "second", "third"), ways.values(), strict=True)),
    )
    return _as_sure_as(finding, checked, Question.TRIOS, is_even=True)


def points(checked: Checked) -> str:
    finding = _(
        "Against this class, rock earned %(rock)s a round, paper %(paper)s and scissors %(scissors)s",
        **{gesture.value: _points(checked.earned.get(gesture)) for gesture in GESTURES},
    )
    return _as_sure_as(finding, checked, Question.GESTURES)


def payoffs(checked: Checked) -> Figures:
    rules = checked.experiment.rules
    best, worth = earnings.best_reply(rules, findings.gestures(checked.experiment).counts)
    rows = [
        [
            gesture_name(you),
            *(signed(rules.points(you, them)) for them in GESTURES),
            _points(checked.earned.get(you)),
        ]
        for you in GESTURES
    ]
    reply = _("The best reply to this class’s mix is %(gesture)s.", gesture=gesture_in_sentence(best))
    headings = [_("Your points against"), *map(gesture_name, GESTURES), _("Earned a round")]
    return Figures(
        headings, rows, reply if worth > 0 else _("No gesture would earn anything against this class.")
    )


def staying(checked: Checked) -> str:
    """Each last gesture is weighted alike for winners and losers, so that a favourite one cannot tip it."""
    tables = cast(Stratified, checked.checks[Question.STAYING].by_throw).tables
    both = [(won, lost) for won, lost, _tied in tables if won.any() and lost.any()]
    weights = [won.sum() * lost.sum() / (won.sum() + lost.sum()) for won, lost in both]
    if not both:
        return too_few()
    winners, losers = (
        percent(
            sum(weight * pair[side][0] / pair[side].sum() for weight, pair in zip(weights, both, strict=True))
            / sum(weights)
        )
        for side in (0, 1)
    )
    finding = _(
        "After the same gesture, winners stayed %(winners)s of the time and losers %(losers)s",
        winners=winners,
        losers=losers,
    )
    return _as_sure_as(finding, checked, Question.STAYING, Stratified(tables[:, :2]))


def ties(checked: Checked) -> str:
    test = findings.test(checked.experiment, Question.TIES)
    finding = _(
        "With five gestures, %(share)s of rounds were ties, where chance gives one in five",
        share=percent(test.counts["tied"], test.total),
    )
    return _as_sure_as(finding, checked, Question.TIES, is_even=True)


def pattern(checked: Checked) -> str:
    rival = checked.experiment.computer
    found = ngettext(
        "%(count)s of %(students)s found it.",
        "%(count)s of %(students)s found it.",
        checked.predictions[rival],
        students=checked.students,
    )
    return sentences(habit(rival), found)


def _as_sure_as(
    finding: str,
    checked: Checked,
    question: Question,
    without_ties: ChanceTest | None = None,
    *,
    is_even: bool = False,
) -> str:
    """The finding as a sentence. One that `is_even` has spoken of no gap so far.

    Where the finding leaves out the ties that the verdict's test counts, it must pass `without_ties` too.
    """
    gap = checked.checks[question].gap
    if (
        without_ties
        and gap not in (Gap.UNTESTED, Gap.COULD_BE_CHANCE)
        and not without_ties.is_significant(LEVEL)
    ):
        return _("%(finding)s, but that could be chance, as the test also counts ties.", finding=finding)
    if is_even and gap is Gap.COULD_BE_CHANCE:
        return _("%(finding)s, and any gap could be chance.", finding=finding)
    return _(_HOW_SURE[gap], finding=finding)


def too_few() -> str:
    return _("Too few rounds were played to answer the question.")


def _points(points: float | None) -> str:
    return "–" if points is None else signed(points, decimals=2)
