"""Everything that the learner can say. It says what it expected, where it looked, and what it counted."""

from app.game.learner.thought import Origin, Reason, Spot
from app.game.rules import Gesture


# These two only mark sentences, under the names that gettext's tools look for. wording.py translates them.
def N_(sentence: str) -> str:  # noqa: N802
    return sentence


def ngettext(one: str, many: str) -> tuple[str, str]:
    return one, many


EXPECTED = {
    Gesture.ROCK: N_("I expected rock."),
    Gesture.PAPER: N_("I expected paper."),
    Gesture.SCISSORS: N_("I expected scissors."),
}
RULED_OUT = {
    Gesture.ROCK: N_("I expected anything but rock."),
    Gesture.PAPER: N_("I expected anything but paper."),
    Gesture.SCISSORS: N_("I expected anything but scissors."),
}
COUNTERED_WITH = {
    Gesture.ROCK: N_("I expected you to counter me with rock."),
    Gesture.PAPER: N_("I expected you to counter me with paper."),
    Gesture.SCISSORS: N_("I expected you to counter me with scissors."),
}

REASONS = {
    Reason.KNEW_NOTHING: N_("I knew nothing about you yet, so I threw at random."),
    Reason.NO_CLEAR_READ: N_("I had no clear read on you, so I threw at random."),
    Reason.KEPT_MISSING: N_("My guesses about you had not been paying off, so I threw at random."),
    Reason.CROWD: N_("I went by what most people do in that spot."),
    Reason.SECOND_GUESS: N_("You seemed to be reacting to my habits, so I second-guessed you."),
    Reason.SMALL_HINTS: N_("It was a guess from many small hints, with no one habit standing out."),
}

SPOTS = {
    Spot.YOUR_ROCK: N_("I checked what happens after you throw rock."),
    Spot.YOUR_PAPER: N_("I checked what happens after you throw paper."),
    Spot.YOUR_SCISSORS: N_("I checked what happens after you throw scissors."),
    Spot.MY_ROCK: N_("I checked what happens after I throw rock."),
    Spot.MY_PAPER: N_("I checked what happens after I throw paper."),
    Spot.MY_SCISSORS: N_("I checked what happens after I throw scissors."),
    Spot.TIE: N_("I checked what happens after a tie."),
    Spot.YOUR_WIN: N_("I checked what happens after you win."),
    Spot.YOUR_LOSS: N_("I checked what happens after you lose."),
    Spot.SAME_ROUND: N_("We had just repeated an old round, so I checked what comes next."),
    Spot.SAME_STEPS: N_("I checked earlier moments like this one."),
}
RUNS = {
    Spot.YOUR_RUN: ngettext(
        "You were repeating a run of %(count)s throw, so I checked what comes next.",
        "You were repeating a run of %(count)s throws, so I checked what comes next.",
    ),
    Spot.MY_RUN: ngettext(
        "I was repeating a run of %(count)s throw, so I checked what comes next.",
        "I was repeating a run of %(count)s throws, so I checked what comes next.",
    ),
    Spot.OUR_RUN: ngettext(
        "We were repeating a run of %(count)s round, so I checked what comes next.",
        "We were repeating a run of %(count)s rounds, so I checked what comes next.",
    ),
}

# For each origin, a sentence for each of the three moves. "In the last 14" means the last 14 chances.
YOUR_MOVES = {
    Origin.ROCK: (
        ngettext(
            "You threw rock %(count)s time in the last %(total)s.",
            "You threw rock %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You threw paper %(count)s time in the last %(total)s.",
            "You threw paper %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You threw scissors %(count)s time in the last %(total)s.",
            "You threw scissors %(count)s times in the last %(total)s.",
        ),
    ),
    Origin.YOUR_LAST: (
        ngettext(
            "You repeated your previous throw %(count)s time in the last %(total)s.",
            "You repeated your previous throw %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You picked what beats your previous throw %(count)s time in the last %(total)s.",
            "You picked what beats your previous throw %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You picked what loses to your previous throw %(count)s time in the last %(total)s.",
            "You picked what loses to your previous throw %(count)s times in the last %(total)s.",
        ),
    ),
    Origin.MY_LAST: (
        ngettext(
            "You copied my previous throw %(count)s time in the last %(total)s.",
            "You copied my previous throw %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You picked what beats my previous throw %(count)s time in the last %(total)s.",
            "You picked what beats my previous throw %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You picked what loses to my previous throw %(count)s time in the last %(total)s.",
            "You picked what loses to my previous throw %(count)s times in the last %(total)s.",
        ),
    ),
    Origin.YOUR_LAST_BUT_ONE: (
        ngettext(
            "You repeated your throw before last %(count)s time in the last %(total)s.",
            "You repeated your throw before last %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You picked what beats your throw before last %(count)s time in the last %(total)s.",
            "You picked what beats your throw before last %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You picked what loses to your throw before last %(count)s time in the last %(total)s.",
            "You picked what loses to your throw before last %(count)s times in the last %(total)s.",
        ),
    ),
    Origin.MY_LAST_BUT_ONE: (
        ngettext(
            "You copied my throw before last %(count)s time in the last %(total)s.",
            "You copied my throw before last %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You picked what beats my throw before last %(count)s time in the last %(total)s.",
            "You picked what beats my throw before last %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "You picked what loses to my throw before last %(count)s time in the last %(total)s.",
            "You picked what loses to my throw before last %(count)s times in the last %(total)s.",
        ),
    ),
}
MY_MOVES = {
    Origin.ROCK: (
        ngettext(
            "I threw rock %(count)s time in the last %(total)s.",
            "I threw rock %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "I threw paper %(count)s time in the last %(total)s.",
            "I threw paper %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "I threw scissors %(count)s time in the last %(total)s.",
            "I threw scissors %(count)s times in the last %(total)s.",
        ),
    ),
    Origin.MY_LAST: (
        ngettext(
            "I repeated my previous throw %(count)s time in the last %(total)s.",
            "I repeated my previous throw %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "I picked what beats my previous throw %(count)s time in the last %(total)s.",
            "I picked what beats my previous throw %(count)s times in the last %(total)s.",
        ),
        ngettext(
            "I picked what loses to my previous throw %(count)s time in the last %(total)s.",
            "I picked what loses to my previous throw %(count)s times in the last %(total)s.",
        ),
    ),
}
