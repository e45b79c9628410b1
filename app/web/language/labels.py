"""What the game's values are called on a page."""

from collections.abc import Iterable
from typing import NamedTuple

from app.game.computer import RIVALS, Opponent, SealedThrow
from app.game.formats import Format
from app.game.learner.wording import in_words
from app.game.rules import CLASSIC, LIZARD_SPOCK, Gesture, Outcome, Rules
from app.game.statistics import Step
from app.web.language import N_, _, ngettext


class _Opponent(NamedTuple):
    name: str
    habit: str = ""  # told at the end of a try
    hint: str = ""  # offered during it
    guess: str = ""  # its habit in short and without its name, for a class to choose among


_GESTURES = {
    Gesture.ROCK: N_("Rock"),
    Gesture.PAPER: N_("Paper"),
    Gesture.SCISSORS: N_("Scissors"),
    Gesture.LIZARD: N_("Lizard"),
    Gesture.SPOCK: N_("Spock"),
}
_GESTURES_IN_SENTENCES = {
    # Translators: As in "You threw rock".
    Gesture.ROCK: N_("rock"),
    Gesture.PAPER: N_("paper"),
    Gesture.SCISSORS: N_("scissors"),
    Gesture.LIZARD: N_("lizard"),
    Gesture.SPOCK: N_("Spock"),
}
_VICTORIES = {
    (Gesture.ROCK, Gesture.SCISSORS): N_("Rock crushes scissors"),
    (Gesture.ROCK, Gesture.LIZARD): N_("Rock crushes lizard"),
    (Gesture.PAPER, Gesture.ROCK): N_("Paper covers rock"),
    (Gesture.PAPER, Gesture.SPOCK): N_("Paper disproves Spock"),
    (Gesture.SCISSORS, Gesture.PAPER): N_("Scissors cut paper"),
    (Gesture.SCISSORS, Gesture.LIZARD): N_("Scissors snip lizard"),
    (Gesture.LIZARD, Gesture.PAPER): N_("Lizard eats paper"),
    (Gesture.LIZARD, Gesture.SPOCK): N_("Lizard poisons Spock"),
    (Gesture.SPOCK, Gesture.ROCK): N_("Spock vaporises rock"),
    (Gesture.SPOCK, Gesture.SCISSORS): N_("Spock smashes scissors"),
}
_TIES = {
    Gesture.ROCK: N_("Both chose rock"),
    Gesture.PAPER: N_("Both chose paper"),
    Gesture.SCISSORS: N_("Both chose scissors"),
    Gesture.LIZARD: N_("Both chose lizard"),
    Gesture.SPOCK: N_("Both chose Spock"),
}
_OPPONENTS = {
    Opponent.RANDOM: _Opponent(name=N_("Computer")),
    Opponent.LEARNER: _Opponent(
        name=N_("Learner"),
        habit=N_("The learner has no habit. It began knowing nothing of you, and looked for yours."),
        hint=N_("The learner looks for your habits. Show it one, then change once it has learned it."),
    ),
    Opponent.FAVOURITE: _Opponent(
        # Translators: The rivals' names at most hint at their habits. Keep them, or choose short ones too.
        name=N_("Moss"),
        habit=N_("Moss has a favourite gesture, and throws it four times in five."),
        guess=N_("It has a favourite gesture."),
        hint=N_("Count Moss’s gestures. Are they as even as they should be?"),
    ),
    Opponent.CYCLER: _Opponent(
        name=N_("Dizzy"),
        habit=N_("Dizzy goes through the three gestures, always in the same order."),
        guess=N_("It goes through the three gestures in order."),
        hint=N_("Ignore your own row. What does Dizzy throw after each gesture?"),
    ),
    Opponent.COPYCAT: _Opponent(
        name=N_("Echo"),
        habit=N_("Echo throws whatever you threw last."),
        guess=N_("It copies your last throw."),
        hint=N_("Compare each of Echo’s throws with yours from the round before."),
    ),
    Opponent.COUNTER: _Opponent(
        name=N_("Spike"),
        habit=N_("Spike throws what beats your last gesture."),
        guess=N_("It beats your last throw."),
        hint=N_("Spike expects you to repeat yourself."),
    ),
    Opponent.STICKER: _Opponent(
        name=N_("Toffee"),
        habit=N_(
            "Toffee sticks with a gesture that won or tied. "
            "After a loss, it throws what beats its own last gesture."
        ),
        guess=N_("It changes only after it loses."),
        hint=N_("When does Toffee change gesture, and to what?"),
    ),
    Opponent.LOOPER: _Opponent(
        name=N_("Jingle"),
        habit=N_("Jingle repeats the same run of five throws."),
        guess=N_("It repeats the same five throws."),
        hint=N_("Ignore your own row. Does Jingle’s tune repeat?"),
    ),
    Opponent.BOT: _Opponent(
        # Translators: All the bots that players build, and the daily rivals, as a row of the statistics.
        name=N_("Bots"),
        hint=N_("Compare each of its throws with the round before: who won it, and what each of you threw."),
    ),
}
HABITS_TO_GUESS = {rival.value: _OPPONENTS[rival].guess or _OPPONENTS[rival].habit for rival in RIVALS}
_AFTER = {Outcome.WIN: N_("After a win"), Outcome.LOSS: N_("After a loss"), Outcome.TIE: N_("After a tie")}
_OUTCOMES = {Outcome.WIN: N_("Wins"), Outcome.LOSS: N_("Losses"), Outcome.TIE: N_("Ties")}
_STEPS = {
    # Translators: From one throw to the next: the same gesture again.
    Step.STAY: N_("Stay"),
    # Translators: A change to the gesture that beats the last one: rock to paper, paper to scissors, scissors
    # to rock. Avoid "forwards" and "backwards", as languages name the game's gestures in different orders.
    Step.UP: N_("Up"),
    # Translators: A change to the gesture that loses to the last one: rock to scissors, scissors to paper,
    # paper to rock. See the note on "Up".
    Step.DOWN: N_("Down"),
}
_FORMATS = {
    "best-of-3": (N_("Best 2 out of 3"), N_("Three rounds. Most points wins.")),
    "first-to-2": (N_("First to 2"), N_("Two points win. Ties are replayed.")),
    "single": (N_("Single round"), N_("One round decides it.")),
    "endless": (N_("Endless"), N_("Goes on until you stop.")),
}
_RULES = {CLASSIC.name: N_("Classic"), LIZARD_SPOCK.name: N_("Lizard-Spock")}

# One of a form's choices: its value, its title and a hint.
Option = tuple[str, str, str]


def gesture_name(gesture: Gesture) -> str:
    return _(_GESTURES[gesture])


def gesture_in_sentence(gesture: Gesture) -> str:
    return _(_GESTURES_IN_SENTENCES[gesture])


def reason(you: Gesture, them: Gesture) -> str:
    return _(_VICTORIES.get((you, them)) or _VICTORIES.get((them, you)) or _TIES[you])


def after_outcome(outcome: Outcome) -> str:
    return _(_AFTER[outcome])


def outcome_name(outcome: Outcome) -> str:
    return _(_OUTCOMES[outcome])


def step_name(step: Step) -> str:
    return _(_STEPS[step])


def format_title(format: Format) -> str:
    return _(_FORMATS[format.name][0])


def format_ending(format: Format) -> str:
    return _(_FORMATS[format.name][1])


def rules_title(rules: Rules) -> str:
    return _(_RULES[rules.name])


def format_options(names: Iterable[str]) -> list[Option]:
    return [(name, _(_FORMATS[name][0]), _(_FORMATS[name][1])) for name in names]


def opponent_options() -> list[Option]:
    return [
        (Opponent.RANDOM, opponent_name(Opponent.RANDOM), _("Throws at random.")),
        (Opponent.LEARNER, opponent_name(Opponent.LEARNER), _("Reads your habits, and tells you how.")),
    ]


def face_file(opponent: Opponent) -> str:
    """The file of its picture. That goes by its English name, as its value in forms tells its habit."""
    return f"rival-{_OPPONENTS[opponent].name.lower()}.svg"


def opponent_name(opponent: Opponent) -> str:
    return _(_OPPONENTS[opponent].name)


def english_name(opponent: Opponent) -> str:
    return _OPPONENTS[opponent].name


def habit(opponent: Opponent) -> str:
    return _(_OPPONENTS[opponent].habit)


def hint(opponent: Opponent) -> str:
    return _(_OPPONENTS[opponent].hint)


def thinking(revealed: SealedThrow) -> str:
    """Why the learner threw that. Other opponents say nothing."""
    return in_words(revealed.thought, _, ngettext) if revealed.thought else ""
