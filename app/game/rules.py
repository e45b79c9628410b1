"""What beats what."""

from enum import StrEnum


class Gesture(StrEnum):
    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    TIE = "tie"


GESTURES = tuple(Gesture)

VICTORIES = {
    (Gesture.ROCK, Gesture.SCISSORS): "Rock crushes scissors",
    (Gesture.SCISSORS, Gesture.PAPER): "Scissors cut paper",
    (Gesture.PAPER, Gesture.ROCK): "Paper covers rock",
}


def judge(you: Gesture, them: Gesture) -> Outcome:
    if you == them:
        return Outcome.TIE
    return Outcome.WIN if (you, them) in VICTORIES else Outcome.LOSS


def reason(you: Gesture, them: Gesture) -> str:
    return VICTORIES.get((you, them)) or VICTORIES.get((them, you)) or f"Both chose {you}"
