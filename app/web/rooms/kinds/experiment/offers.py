"""The cards that start an experiment: one for each lesson, and one with every setting."""

from collections.abc import Sequence
from math import ceil

from app.game.activities import Experiment
from app.game.activities.experiment import DEFAULT_ROUNDS, OPPONENTS
from app.game.activities.seating import WITH_PEOPLE
from app.game.computer import Opponent
from app.game.rules import GESTURES
from app.web.language import N_, _
from app.web.language.labels import Option, opponent_name
from app.web.rooms import cards
from app.web.rooms.cards import Card
from app.web.rooms.kinds.experiment.lessons import LESSONS, Lesson

CUSTOM = "plain"
# For a rough guess at how long playing takes. A round with others goes at the slowest one's pace.
SECONDS_ALONE, SECONDS_WITH_OTHERS, MINUTES_TO_EXPLAIN = 4, 10, 3

_POINTS = tuple(f"{gesture}_points" for gesture in GESTURES)
_EXPERIMENT = {
    "rounds": str(DEFAULT_ROUNDS),
    "opponent": "random",
    "throws": "either",
    "rules": "classic",
    "hidden": "no",
    **dict.fromkeys(_POINTS, "1"),
}
_OPPONENTS = {
    "random": (N_("Computer"), N_("Throws at random.")),
    "learner": (N_("Learner"), N_("Reads habits.")),
    "classmate": (N_("Classmate"), N_("Paired at random.")),
    "trio": (N_("Trios"), N_("Tables of three.")),
    "stranger": (N_("Strangers"), N_("A new partner each round.")),
}


def all_cards() -> list[Card]:
    custom = Card(
        CUSTOM,
        _("Custom experiment"),
        _("Ask your own question, and choose every setting."),
        _("Start experiment"),
        cards.filled_in(CUSTOM, _EXPERIMENT),
        fields="rooms/cards/experiment.html",
        opponents=_options(sorted(OPPONENTS, key=lambda opponent: opponent not in _OPPONENTS)),
        may_be_homework=True,
    )
    return [*map(_lesson, LESSONS), custom]


def remember(experiment: Experiment) -> None:
    worth = experiment.rules.worth if experiment.rules.has_points else (1, 1, 1)
    settings = {
        "rules": experiment.rules.name,
        "rounds": str(experiment.rounds),
        "opponent": str(experiment.opponent),
        "throws": str(experiment.throws),
        "hidden": "yes" if experiment.hidden else "no",
    }
    cards.remember(experiment.lesson or CUSTOM, settings | dict(zip(_POINTS, map(str, worth), strict=True)))


def _lesson(lesson: Lesson) -> Card:
    usual = {**_EXPERIMENT, **lesson.settings}
    values = cards.filled_in(lesson.name, usual)
    # What makes it this lesson has no field to put it right with, so it never changes.
    fixed = ["throws", "rules"] if values["opponent"] in lesson.opponents else ["throws", "rules", "opponent"]
    values |= {field: usual[field] for field in fixed}
    seconds = SECONDS_WITH_OTHERS if values["opponent"] in WITH_PEOPLE else SECONDS_ALONE
    rounds = int((usual | cards.last_time(lesson.name))["rounds"])
    return Card(
        lesson.name,
        _(lesson.question),
        _(lesson.summary),
        _("Start this lesson"),
        {field: value for field, value in values.items() if lesson.has_points or field not in _POINTS},
        minutes=MINUTES_TO_EXPLAIN + ceil(rounds * seconds / 60),
        is_lesson=True,
        fields="rooms/cards/lesson.html",
        opponents=_options(lesson.opponents),
        may_be_homework=not lesson.has_points,
    )


def _options(opponents: Sequence[str]) -> list[Option]:
    return [_option(opponent) for opponent in opponents]


def _option(opponent: str) -> Option:
    if opponent in _OPPONENTS:
        title, hint = _OPPONENTS[opponent]
        return opponent, _(title), _(hint)
    return opponent, opponent_name(Opponent(opponent)), _("Has one habit.")
