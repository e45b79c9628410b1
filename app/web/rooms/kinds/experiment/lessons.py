"""The lessons. Each is a question, the settings that answer it, what students predict, and its headline."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from app.game.activities import Experiment, findings
from app.game.activities.findings import Question
from app.game.computer import RIVALS
from app.web.charts import Figures
from app.web.language import N_
from app.web.language.labels import HABITS_TO_GUESS
from app.web.rooms.kinds.experiment import headlines
from app.web.rooms.kinds.experiment.checked import Checked

USUAL_OPPONENTS = ("random", "learner", "classmate")
_GESTURES = {"rock": N_("Rock"), "paper": N_("Paper"), "scissors": N_("Scissors")}


@dataclass(frozen=True)
class Prediction:
    question: str
    options: Mapping[str, str]
    comes_last: bool = False  # after the student's last round, and not before their first


@dataclass(frozen=True)
class Lesson:
    name: str
    question: str
    summary: str  # the class can read it, so it gives nothing away
    settings: Mapping[str, str]
    test: Question
    prediction: Prediction
    headline: Callable[[Checked], str]
    opponents: tuple[str, ...] = ()  # those that it can be adjusted to
    has_points: bool = False  # the computer's mix then makes every gesture equal, so it is no homework
    hides_lines: bool = False  # the charts' expected lines are its answer, and wait for the verdict
    figures: Callable[[Checked], Figures] | None = None  # shown with the verdict, ahead of any chart


LESSONS = (
    Lesson(
        "random",
        N_("Are people random?"),
        N_("Everyone plays the learner: first with chosen throws, then with random ones. Which goes better?"),
        {"opponent": "learner", "throws": "both", "rounds": "40"},
        Question.HALVES,
        Prediction(
            N_("Which throws will go better?"),
            {"chosen": N_("Chosen"), "random": N_("Random"), "same": N_("No difference")},
        ),
        headlines.halves,
    ),
    Lesson(
        "predict",
        N_("Can you predict the class?"),
        N_("Results stay covered. Show the counts, let students work out chi-square, then show the verdict."),
        {"throws": "chosen", "hidden": "yes"},
        Question.GESTURES,
        Prediction(N_("What will the class throw most?"), {**_GESTURES, "same": N_("No difference")}),
        headlines.gestures,
        USUAL_OPPONENTS,
    ),
    Lesson(
        "trios",
        N_("Is the game fair for three?"),
        N_("At tables of three, how often are the gestures all the same, two the same, or all different?"),
        {"opponent": "trio"},
        Question.TRIOS,
        Prediction(
            N_("Which will happen most often?"),
            {
                "all-same": N_("All the same"),
                "two-same": N_("Two the same"),
                "all-different": N_("All different"),
            },
        ),
        headlines.trios,
        hides_lines=True,
    ),
    Lesson(
        "points",
        N_("Rock pays double: what should you throw?"),
        N_("A win with rock is worth 2 points. See what each gesture earns against this class."),
        {"opponent": "classmate", "throws": "chosen", "rock_points": "2"},
        Question.GESTURES,
        Prediction(N_("What should you throw most?"), _GESTURES),
        headlines.points,
        ("classmate", "stranger"),
        has_points=True,
        hides_lines=True,
        figures=headlines.payoffs,
    ),
    Lesson(
        "strangers",
        N_("Do winners stay, and losers shift?"),
        N_("Each round brings an unknown partner. See what the class did after a win, a loss and a tie."),
        {"opponent": "stranger", "throws": "chosen", "rounds": "30"},
        Question.STAYING,
        Prediction(
            N_("Who will keep their gesture most often?"),
            {"winners": N_("Winners"), "losers": N_("Losers"), "same": N_("No difference")},
        ),
        headlines.staying,
    ),
    Lesson(
        "five",
        N_("What changes with five gestures?"),
        N_("Lizard and Spock join in. What happens to the number of ties?"),
        {"opponent": "classmate", "rules": "lizard-spock"},
        Question.TIES,
        Prediction(
            N_("Will there be more ties, or fewer?"),
            {"more": N_("More ties"), "fewer": N_("Fewer ties"), "same": N_("No difference")},
        ),
        headlines.ties,
        ("random", "classmate", "stranger"),
        hides_lines=True,
    ),
    Lesson(
        "pattern",
        N_("Can you find the pattern?"),
        N_("Everyone plays a rival that has one habit. This page tells the habit when you show the verdict."),
        {"opponent": "counter", "throws": "chosen", "hidden": "yes"},
        Question.OUTCOMES,
        Prediction(N_("What is its habit?"), HABITS_TO_GUESS, comes_last=True),
        headlines.pattern,
        tuple(RIVALS),
    ),
)
BY_NAME = {lesson.name: lesson for lesson in LESSONS}


def of(experiment: Experiment) -> Lesson | None:
    """Its lesson, unless it was started with settings that cannot answer that."""
    lesson = BY_NAME.get(experiment.lesson)
    if lesson is None or (lesson.opponents and experiment.opponent not in lesson.opponents):
        return None
    rules = lesson.settings.get("rules", "classic")
    return (
        lesson if experiment.rules.name == rules and lesson.test in findings.questions(experiment) else None
    )


def questions(experiment: Experiment) -> list[Question]:
    """The questions that fit it. The verdict rests on the first, which for a lesson is its own."""
    lesson = of(experiment)
    return sorted(findings.questions(experiment), key=lambda each: not (lesson and each is lesson.test))


def hides_lines(experiment: Experiment) -> bool:
    lesson = of(experiment)
    return lesson is not None and lesson.hides_lines and not experiment.shows_verdict
