"""What the game's values are called on a page."""

from app.game.computer import Opponent, SealedThrow
from app.game.rules import Gesture
from app.web.language import N_, _

_GESTURES = {
    Gesture.ROCK: N_("Rock"),
    Gesture.PAPER: N_("Paper"),
    Gesture.SCISSORS: N_("Scissors"),
    Gesture.LIZARD: N_("Lizard"),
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
    Opponent.RANDOM: N_("Computer"),
    Opponent.LEARNER: N_("Learner"),
    # Translators: The rivals' names at most hint at their habits. Keep them, or choose short ones like them.
    Opponent.FAVOURITE: N_("Moss"),
    Opponent.CYCLER: N_("Dizzy"),
    Opponent.COPYCAT: N_("Echo"),
    Opponent.COUNTER: N_("Spike"),
    Opponent.STICKER: N_("Toffee"),
    Opponent.LOOPER: N_("Jingle"),
}
_HABITS = {
    Opponent.FAVOURITE: N_("Moss has a favourite gesture, and throws it four times in five."),
    Opponent.CYCLER: N_("Dizzy steps round the three gestures, always in the same order."),
    Opponent.COPYCAT: N_("Echo throws whatever you threw last."),
    Opponent.COUNTER: N_("Spike throws what beats your last gesture."),
    Opponent.STICKER: N_(
        "Toffee sticks with a gesture that won or tied. "
        "After a loss, it throws what beats its own last gesture."
    ),
    Opponent.LOOPER: N_("Jingle repeats the same run of five throws."),
}


def gesture_name(gesture: Gesture) -> str:
    return _(_GESTURES[gesture])


def reason(you: Gesture, them: Gesture) -> str:
    return _(_VICTORIES.get((you, them)) or _VICTORIES.get((them, you)) or _TIES[you])


def opponent_name(opponent: Opponent) -> str:
    return _(_OPPONENTS[opponent])


def habit(rival: Opponent) -> str:
    return _(_HABITS[rival])


def thinking(revealed: SealedThrow) -> str:
    """Why the learner threw that. Other opponents say nothing."""
    return revealed.thinking
