"""A player's habits, as the statistics page tells and charts them."""

from dataclasses import dataclass

from app.game.habits import SIGNIFICANCE, Habits, LeftOut
from app.game.match import Score
from app.game.rules import Gesture, Outcome
from app.game.statistics import ChiSquare, Step
from app.web.charts import BarChart, bar_chart, evidence
from app.web.language import N_, _, percent, sentences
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
_LEFT_OUT = {
    LeftOut.FIVE_GESTURES: N_("Rounds with lizard and Spock don’t count here."),
    LeftOut.LADDER: N_("Rounds on the ladder and in challenges don’t count here."),
    LeftOut.BOT: N_("Rounds against bots and the daily rival don’t count here."),
    LeftOut.RANDOM: N_("Random throws don’t count here."),
    LeftOut.FORFEIT: N_("Wrong entries don’t count here."),
}


@dataclass(frozen=True)
class Report:
    """What the page says, and those of its charts that have something in them."""

    sentence: str
    left_out: str  # why there are too few throws, if the player has played more than count
    level: str
    gestures: BarChart | None
    gestures_after: list[BarChart]
    steps_after: list[BarChart]
    randomised: BarChart | None


def of(habits: Habits, left_out: set[LeftOut], randomised: Score) -> Report:
    """The report on these habits. `randomised` is the score of the throws that were made for the player."""
    thirds = _("The dashed line is one third, where chance would put each bar.")
    even = _("No opponent can beat chance: in the long run, each bar settles on one third.")
    outcomes = {Outcome.WIN: randomised.wins, Outcome.LOSS: randomised.losses, Outcome.TIE: randomised.ties}
    reasons = [_(_LEFT_OUT[why]) for why in LeftOut if why in left_out]
    return Report(
        sentence=_sentence(habits),
        left_out="" if habits.gestures.enough else sentences(*reasons),
        level=percent(SIGNIFICANCE, decimals=1),
        gestures=bar_chart(thirds, habits.gestures.counts, gesture_name) if habits.gestures.total else None,
        gestures_after=[
            bar_chart(after_outcome(last), counts, gesture_name)
            for last, counts in habits.gestures_after.items()
            if any(counts.values())
        ],
        steps_after=[
            bar_chart(after_outcome(last), counts, step_name)
            for last, counts in habits.steps_after.items()
            if any(counts.values())
        ],
        randomised=bar_chart(even, outcomes, outcome_name) if randomised.total else None,
    )


def _sentence(habits: Habits) -> str:
    gestures, steps = habits.gestures, habits.steps
    if not gestures.enough:
        return _("You have fewer than 15 throws that count, too few to tell a habit from chance.")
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
