"""A player's habits, as the statistics page tells and charts them."""

from dataclasses import dataclass

from app.game.habits import SIGNIFICANCE, Habits
from app.game.match import Score
from app.game.rules import Gesture, Outcome
from app.game.statistics import ChiSquare, Step
from app.web.charts import BarChart, bar_chart, evidence
from app.web.language import N_, _, percent
from app.web.language.labels import after_outcome, gesture_in_sentence, gesture_name, outcome_name, step_name

_STEP_HABITS = {
    Step.STAY: N_(
        "You repeated the last gesture %(share)s of the time, "
        "a habit that is more than chance (%(evidence)s)."
    ),
    Step.UP: N_(
        "You stepped up (rock, paper, scissors) %(share)s of the time, "
        "a habit that is more than chance (%(evidence)s)."
    ),
    Step.DOWN: N_(
        "You stepped down (scissors, paper, rock) %(share)s of the time, "
        "a habit that is more than chance (%(evidence)s)."
    ),
}


@dataclass(frozen=True)
class Report:
    sentence: str
    level: str
    gestures: BarChart
    gestures_after: list[BarChart]
    steps_after: list[BarChart]
    randomised: BarChart | None


def of(habits: Habits, randomised: Score) -> Report:
    """The report on these habits. `randomised` is the score of the throws that were made for the player."""
    thirds = _("The dashed line is one third, where chance would put each bar.")
    even = _("No opponent can beat chance: in the long run, each bar settles on one third.")
    outcomes = {Outcome.WIN: randomised.wins, Outcome.LOSS: randomised.losses, Outcome.TIE: randomised.ties}
    return Report(
        sentence=_sentence(habits),
        level=percent(SIGNIFICANCE, decimals=1),
        gestures=bar_chart(thirds, habits.gestures.counts, gesture_name),
        gestures_after=[
            bar_chart(after_outcome(last), counts, gesture_name)
            for last, counts in habits.gestures_after.items()
        ],
        steps_after=[
            bar_chart(after_outcome(last), counts, step_name) for last, counts in habits.steps_after.items()
        ],
        randomised=bar_chart(even, outcomes, outcome_name) if randomised.total else None,
    )


def _sentence(habits: Habits) -> str:
    gestures, steps = habits.gestures, habits.steps
    if not gestures.enough:
        return _(
            "There are fewer than 15 throws to go on (forfeits and random throws don’t count), "
            "too few to tell a habit from chance."
        )
    if habits.clearest is steps:
        share = percent(steps.counts[steps.commonest], steps.total)
        return _(_STEP_HABITS[steps.commonest], share=share, evidence=evidence(steps))
    if habits.clearest is gestures:
        return _favourite(gestures)
    if steps.enough:
        return _(
            "You showed no clear habit: these throws could be chance "
            "(gestures %(gestures)s; steps %(steps)s).",
            gestures=evidence(gestures),
            steps=evidence(steps),
        )
    return _(
        "You showed no clear habit: these throws could be chance (gestures %(gestures)s).",
        gestures=evidence(gestures),
    )


def _favourite(test: ChiSquare[Gesture]) -> str:
    values = {
        "commonest": gesture_in_sentence(test.commonest),
        "most": percent(test.counts[test.commonest], test.total),
        "rarest": gesture_in_sentence(test.rarest),
        "evidence": evidence(test),
    }
    if test.counts[test.rarest] == 0:
        return _(
            "You threw %(commonest)s %(most)s of the time and never %(rarest)s, "
            "a habit that is more than chance (%(evidence)s).",
            **values,
        )
    share = test.counts[test.rarest] / test.total
    return _(
        "You threw %(commonest)s %(most)s of the time and %(rarest)s only %(least)s, "
        "a habit that is more than chance (%(evidence)s).",
        least=percent(share, decimals=2 if share < 0.01 else 0),
        **values,
    )
