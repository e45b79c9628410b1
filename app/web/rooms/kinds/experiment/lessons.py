"""The lessons. A lesson is nothing but a question and the settings that answer it."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.game.computer import RIVALS
from app.web.language import N_

USUAL_OPPONENTS = ("random", "learner", "classmate")


@dataclass(frozen=True)
class Lesson:
    name: str
    question: str
    summary: str
    settings: Mapping[str, str]
    opponents: tuple[str, ...] = ()  # those that it can be adjusted to
    has_points: bool = False


LESSONS = (
    Lesson(
        "random",
        N_("Are people random?"),
        N_("Everyone plays the learner: first with chosen throws, then with random ones. Which goes better?"),
        {"opponent": "learner", "throws": "both", "rounds": "40"},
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
QUESTIONS = {lesson.name: lesson.question for lesson in LESSONS}
