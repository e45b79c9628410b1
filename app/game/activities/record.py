"""An experiment's stored rounds, student by student, for the tests that running counts cannot give."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.game.rules import Gesture, Outcome


class Played(NamedTuple):
    """What a student's record line says of their round."""

    gesture: Gesture
    outcome: Outcome
    randomised: bool
    counted: bool  # true for one student in each round
    gestures: int  # how many different ones the round had


# Each seat's rounds, in order.
Record = Mapping[int, Sequence[Played]]
