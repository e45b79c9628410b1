"""Why the learner threw what it did, as facts. These are stored, so keep their names and values."""

from dataclasses import dataclass
from enum import StrEnum, auto

from app.game.rules import Gesture


class Reason(StrEnum):
    # It threw at random.
    KNEW_NOTHING = auto()
    NO_CLEAR_READ = auto()
    KEPT_MISSING = auto()
    # It expected something.
    CROWD = auto()  # most people do that
    HABIT = auto()  # a count of the player's throws
    TELL = auto()  # a count of its own throws, which the player may have noticed
    SECOND_GUESS = auto()  # tells, with no one count to show
    SMALL_HINTS = auto()


class Spot(StrEnum):
    """What had just happened, now and in each of the counted rounds. The learner is speaking."""

    ANY = auto()
    YOUR_ROCK = auto()
    YOUR_PAPER = auto()
    YOUR_SCISSORS = auto()
    MY_ROCK = auto()
    MY_PAPER = auto()
    MY_SCISSORS = auto()
    TIE = auto()
    YOUR_WIN = auto()
    YOUR_LOSS = auto()
    SAME_ROUND = auto()
    YOUR_RUN = auto()
    MY_RUN = auto()
    OUR_RUN = auto()
    SAME_STEPS = auto()  # a chain of steps and results, which is too much to spell out


class Origin(StrEnum):
    """The gesture that a move is measured from."""

    ROCK = auto()  # so the moves are the gestures themselves
    YOUR_LAST = auto()
    MY_LAST = auto()
    YOUR_LAST_BUT_ONE = auto()
    MY_LAST_BUT_ONE = auto()


@dataclass(frozen=True, slots=True)
class Count:
    """How often a move was made: `times` in the last `total` rounds in this spot."""

    spot: Spot
    run_length: int
    origin: Origin
    move: int  # 0 is the origin itself, 1 what beats it, and 2 what loses to it
    times: int
    total: int


@dataclass(frozen=True, slots=True)
class Thought:
    reason: Reason
    gesture: Gesture | None = None  # what it expected of the player
    likely: bool = True  # if not, it expected anything but that gesture
    count: Count | None = None
