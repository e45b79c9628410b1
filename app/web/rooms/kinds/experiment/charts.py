"""An experiment's pooled counts as charts. Whoever calls these has checked that they are uncovered."""

from dataclasses import dataclass
from fractions import Fraction

from app.game.activities import Experiment, findings
from app.game.activities.checks import Checks
from app.game.activities.findings import MOVES, Question
from app.game.activities.seating import ALONE, TRIOS
from app.game.rules import Gesture, Outcome, judge
from app.game.statistics import ChiSquare, Stratified
from app.web.charts import BarChart, bar_chart
from app.web.language import N_, _
from app.web.language.labels import after_outcome, gesture_name

MOST_SPANS = 6

_TITLES = {
    Question.HALVES: N_("Both halves"),
    Question.GESTURES: N_("Gestures"),
    Question.STAYING: N_("Stay or shift"),
    **dict.fromkeys((Question.OUTCOMES, Question.TIES, Question.TRIOS), N_("Outcomes")),
}
_LABELS = {
    "win": N_("Wins"),
    "loss": N_("Losses"),
    "tie": N_("Ties"),
    "decided": N_("Decided"),
    "tied": N_("Tied"),
    "all-same": N_("All the same"),
    "two-same": N_("Two the same"),
    "all-different": N_("All different"),
    # Translators: To stay is to throw the same gesture again, and to shift is to change it.
    "stay": N_("Stayed"),
    "shift": N_("Shifted"),
    "fits": N_("Winner stayed, or loser shifted"),
    "breaks": N_("Winner shifted, or loser stayed"),
}
_CELLS = {Outcome.WIN: N_("win"), Outcome.LOSS: N_("loss"), Outcome.TIE: N_("tie")}


@dataclass(frozen=True)
class Cell:
    count: int
    outcome: Outcome
    label: str


def title(question: Question) -> str | None:
    """The title of the chart that answers this question. Steps have none."""
    return _(_TITLES[question]) if question in _TITLES else None


def gestures(experiment: Experiment, caption: str) -> BarChart:
    test = findings.gestures(experiment)
    return bar_chart(caption, test.counts, gesture_name, test.shares, "gestures")


def outcomes(experiment: Experiment, caption: str, test: ChiSquare[str] | None = None) -> BarChart:
    test = test or findings.outcomes(experiment)
    hook = "trios" if experiment.seating is TRIOS else "outcomes"
    return bar_chart(caption, test.counts, label, test.shares, hook)


def compared(question: Question, caption: str, test: ChiSquare[str]) -> BarChart:
    hook = {Question.TIES: "outcomes", Question.STAYING: None}.get(question, question)
    return bar_chart(caption, test.counts, label, test.shares, hook)


def gestures_by_half(experiment: Experiment, captions: tuple[str, str]) -> list[BarChart]:
    drawn = experiment.pool.of("randomised", experiment.rules.gestures)
    second = bar_chart(captions[1], drawn, gesture_name, experiment.rules.shares, "gestures")
    return [gestures(experiment, captions[0]), second]


def outcomes_by_half(experiment: Experiment, captions: tuple[str, str]) -> list[BarChart]:
    tests = findings.halves(experiment)
    return [outcomes(experiment, caption, test) for caption, test in zip(captions, tests, strict=True)]


def staying(experiment: Experiment, checks: Checks) -> list[BarChart]:
    """A chart of staying after each outcome. Its lines are the overall rate, until a test expects others."""
    shares = dict.fromkeys(Outcome, findings.staying_shares(experiment))
    if (check := checks.get(Question.STAYING)) and isinstance(check.by_throw, Stratified):
        for outcome, row in zip(Outcome, check.by_throw.expected, strict=True):
            if row.any():
                shares[outcome] = dict(zip(MOVES, map(Fraction, row / row.sum()), strict=True))
    rows = findings.staying(experiment)
    return [bar_chart(after_outcome(outcome), rows[outcome], label, shares[outcome]) for outcome in Outcome]


def by_round(experiment: Experiment) -> list[BarChart]:
    return [
        bar_chart(_span(first, last), counts, gesture_name, experiment.rules.shares)
        for first, last, counts in findings.gestures_by_round(experiment, MOST_SPANS)
    ]


def pairings(experiment: Experiment) -> dict[str, list[Cell]]:
    """A row for each gesture of the student, or of the first of a pair."""
    offered = experiment.rules.gestures
    rows = {you: experiment.pool.of(f"pairing {you}", offered) for you in offered}
    return {
        gesture_name(you): [
            Cell(count, judge(you, them), _(_CELLS[judge(you, them)])) for them, count in row.items()
        ]
        for you, row in rows.items()
    }


def traced_share(experiment: Experiment) -> float:
    """Where the running percentage should settle."""
    shares = findings.outcome_shares(experiment.rules)
    return 100 * float(shares[Outcome.WIN if experiment.seating is ALONE else Outcome.TIE])


def label(kind: str) -> str:
    return gesture_name(kind) if isinstance(kind, Gesture) else _(_LABELS[kind])


def _span(first: int, last: int) -> str:
    if first == last:
        return _("Round %(number)s", number=first)
    return _("Rounds %(first)s to %(last)s", first=first, last=last)
