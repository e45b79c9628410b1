"""Everything that a host can start, as the wall offers it. Each remembers how they last set it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from flask import session

from app.game.activities import Activity, Experiment, Knockout, League, LineUp, league
from app.game.activities.experiment import DEFAULT_ROUNDS, OPPONENTS
from app.game.activities.seating import WITH_PEOPLE
from app.game.computer import Opponent
from app.game.rules import GESTURES
from app.web import forms
from app.web.language import N_, _
from app.web.language.labels import Option, opponent_name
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


@dataclass(frozen=True)
class Choice:
    name: str
    values: dict[str, str]  # what its form's fields hold
    asked_again: bool
    opponents: Sequence[Option] = ()
    minutes: int = 0


@dataclass(frozen=True)
class Chooser:
    lessons: list[tuple[Lesson, Choice]]
    league: Choice
    knockout: Choice
    line_up: Choice
    custom: Choice

    @property
    def asks_again(self) -> bool:
        """Whether a card is open with a refusal in it, which the page must then not say again."""
        lessons = [choice for _lesson, choice in self.lessons]
        return any(
            each.asked_again for each in (*lessons, self.league, self.knockout, self.line_up, self.custom)
        )


def offered() -> Chooser:
    return Chooser(
        lessons=[(lesson, _lesson(lesson)) for lesson in LESSONS],
        league=Choice(
            League.kind, *_filled_in(League.kind, {"rounds": str(league.DEFAULT_ROUNDS)}), minutes=45
        ),
        knockout=Choice(Knockout.kind, *_filled_in(Knockout.kind, {"rules": "classic"}), minutes=5),
        line_up=Choice(LineUp.kind, *_filled_in(LineUp.kind, {"rules": "classic"}), minutes=2),
        custom=Choice(CUSTOM, *_filled_in(CUSTOM, _EXPERIMENT), _options(_people_before_rivals())),
    )


def remember(activity: Activity) -> None:
    """Keep the settings of what the host has started. They are in the session, so they serve every room."""
    name, settings = activity.kind, {"rules": activity.rules.name}
    if isinstance(activity, League):
        settings = {"rounds": str(activity.rounds)}
    elif isinstance(activity, Experiment):
        name = activity.lesson or CUSTOM
        settings |= {
            "rounds": str(activity.rounds),
            "opponent": str(activity.opponent),
            "throws": str(activity.throws),
            "hidden": "yes" if activity.hidden else "no",
        }
        worth = activity.rules.worth if activity.rules.has_points else (1, 1, 1)
        settings |= dict(zip(_POINTS, map(str, worth), strict=True))
    session["start_settings"] = session.get("start_settings", {}) | {name: settings}


def _lesson(lesson: Lesson) -> Choice:
    usual = {**_EXPERIMENT, **lesson.settings}
    values, asked_again = _filled_in(lesson.name, usual)
    # What makes it this lesson has no field to put it right with, so it never changes.
    fixed = ["throws", "rules"] if values["opponent"] in lesson.opponents else ["throws", "rules", "opponent"]
    values |= {field: usual[field] for field in fixed}
    seconds = SECONDS_WITH_OTHERS if values["opponent"] in WITH_PEOPLE else SECONDS_ALONE
    rounds = int((usual | _last_time(lesson.name))["rounds"])
    minutes = MINUTES_TO_EXPLAIN + ceil(rounds * seconds / 60)
    return Choice(lesson.name, values, asked_again, _options(lesson.opponents), minutes)


def _filled_in(name: str, usual: Mapping[str, str]) -> tuple[dict[str, str], bool]:
    """A form's values, and whether it has just been refused. If so, they are those that were sent."""
    if forms.kept("lesson") == name:
        # A box that was not ticked is not sent, and an experiment's plain settings are all unticked.
        return {field: str(forms.kept(field, _EXPERIMENT[field])) for field in usual}, True
    return {**usual, **_last_time(name)}, False


def _last_time(name: str) -> dict[str, str]:
    settings: dict[str, str] = session.get("start_settings", {}).get(name, {})
    return settings


def _people_before_rivals() -> list[str]:
    return sorted(OPPONENTS, key=lambda opponent: opponent not in _OPPONENTS)


def _options(opponents: Sequence[str]) -> list[Option]:
    return [_option(opponent) for opponent in opponents]


def _option(opponent: str) -> Option:
    if opponent in _OPPONENTS:
        title, hint = _OPPONENTS[opponent]
        return opponent, _(title), _(hint)
    return opponent, opponent_name(Opponent(opponent)), _("Has one habit.")
