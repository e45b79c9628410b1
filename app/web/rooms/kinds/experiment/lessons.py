"""The ways to start an experiment. A lesson is nothing but a question and the settings that answer it."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.game.activities import Experiment, league
from app.game.activities.experiment import DEFAULT_ROUNDS, OPPONENTS
from app.game.computer import RIVALS, Opponent
from app.store.rooms import activities
from app.store.rooms.rooms import Room
from app.web import forms
from app.web.language import N_, _
from app.web.language.labels import Option, opponent_name

USUAL_OPPONENTS = ("random", "learner", "classmate")
_DEFAULTS = {
    "rounds": str(DEFAULT_ROUNDS),
    "opponent": "random",
    "throws": "either",
    "rules": "classic",
    "hidden": "no",
    "rock_points": "1",
    "paper_points": "1",
    "scissors_points": "1",
}
_OPPONENTS = {
    "random": (N_("Computer"), N_("Throws at random.")),
    "learner": (N_("Learner"), N_("Reads habits.")),
    "classmate": (N_("Classmate"), N_("Paired at random.")),
    "trio": (N_("Trios"), N_("Tables of three.")),
    "stranger": (N_("Strangers"), N_("A new partner each round.")),
}


@dataclass(frozen=True)
class Lesson:
    name: str
    question: str
    summary: str
    settings: Mapping[str, str]
    opponents: tuple[str, ...] = ()  # those that it can be adjusted to
    has_points: bool = False
    in_two_parts: bool = False  # chosen throws, then random ones


LESSONS = (
    Lesson(
        "random",
        N_("Are people random?"),
        N_("Play the learner twice: first with chosen throws, then with random ones. Then compare the two."),
        {"opponent": "learner"},
        in_two_parts=True,
    ),
    Lesson(
        "predict",
        N_("Can you predict the class?"),
        N_("Results stay covered. Show the counts, let students work out chi-square, then show the verdict."),
        {"throws": "chosen", "hidden": "yes"},
        USUAL_OPPONENTS,
    ),
    Lesson(
        "trios",
        N_("Is the game fair for three?"),
        N_("At tables of three, how often are the gestures all the same, two the same, or all different?"),
        {"opponent": "trio"},
    ),
    Lesson(
        "points",
        N_("Rock pays double: what should you throw?"),
        N_("A win with rock is worth 2 points. The best mix is not the one that most people expect."),
        {"opponent": "classmate", "throws": "chosen", "rock_points": "2"},
        ("classmate", "stranger"),
        has_points=True,
    ),
    Lesson(
        "strangers",
        N_("Do winners stay, and losers shift?"),
        N_("Each round brings an unknown partner. See what the class did after a win, a loss and a tie."),
        {"opponent": "stranger", "throws": "chosen", "rounds": "30"},
    ),
    Lesson(
        "five",
        N_("What changes with five gestures?"),
        N_("Lizard and Spock join in. Do ties fall from one in three to one in five?"),
        {"opponent": "classmate", "rules": "lizard-spock"},
        ("random", "classmate", "stranger"),
    ),
    Lesson(
        "pattern",
        N_("Can you find the pattern?"),
        N_("Everyone plays a rival that has one habit. This page tells the habit when you show the verdict."),
        {"opponent": "counter", "throws": "chosen", "hidden": "yes"},
        tuple(RIVALS),
    ),
)


@dataclass(frozen=True)
class StartForm:
    values: dict[str, str]
    opponents: list[Option]
    asked_again: bool


@dataclass(frozen=True)
class Starts:
    custom: StartForm
    other_opponents: list[Option]
    lessons: list[tuple[Lesson, StartForm]]
    league_rounds: int = league.DEFAULT_ROUNDS  # for the one lesson that is no experiment


def offered(room: Room) -> Starts:
    return Starts(
        custom=_form("plain", _last_choice(room), USUAL_OPPONENTS),
        other_opponents=[_option(name) for name in OPPONENTS if name not in USUAL_OPPONENTS],
        lessons=[(lesson, _form(lesson.name, lesson.settings, lesson.opponents)) for lesson in LESSONS],
    )


def _last_choice(room: Room) -> dict[str, str]:
    """The last experiment's rounds and opponent. A setting that lingered behind Adjust would surprise."""
    last = activities.last_of_kind(room, Experiment)
    if last is None:
        return {}
    opponent = last.activity.opponent if last.activity.opponent in USUAL_OPPONENTS else Opponent.RANDOM
    return {"rounds": str(last.activity.rounds), "opponent": opponent}


def _form(name: str, settings: Mapping[str, str], opponents: tuple[str, ...]) -> StartForm:
    values, asked_again = {**_DEFAULTS, **settings}, forms.kept("lesson") == name
    if asked_again:
        values = {field: str(forms.kept(field, default)) for field, default in _DEFAULTS.items()}
    return StartForm(values, [_option(opponent) for opponent in opponents], asked_again)


def _option(opponent: str) -> Option:
    if opponent in _OPPONENTS:
        title, hint = _OPPONENTS[opponent]
        return opponent, _(title), _(hint)
    return opponent, opponent_name(Opponent(opponent)), _("Has one habit.")
