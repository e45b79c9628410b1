"""A player of the daily rival, who knows what its hint says and sees only the rounds and their stars."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

GESTURES = ("rock", "paper", "scissors")


class Seen(NamedTuple):
    yours: str
    its: str
    starred: bool


def step(gesture, steps):
    return GESTURES[(GESTURES.index(gesture) + steps) % 3]


def guesses(before):
    """What it would throw after this round by each habit: one gesture, or a step from either last throw."""
    return [step(start, steps) for start in ("rock", before.yours, before.its) for steps in range(3)]


def choose(rounds, star_is_next):
    """The best throw against the habits that explain every earlier round of the coming one's kind."""
    if not rounds:
        return "rock"
    alike = [
        (guesses(before), after.its) for before, after in pairwise(rounds) if after.starred == star_is_next
    ]
    expected = Counter(
        guess
        for habit, guess in enumerate(guesses(rounds[-1]))
        if all(guessed[habit] == thrown for guessed, thrown in alike)
    )
    return max(GESTURES, key=lambda gesture: expected[step(gesture, -1)] - expected[step(gesture, 1)])
