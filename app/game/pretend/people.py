"""What 192 recorded people did in their first 20 rounds, as `benchmarks/pretend/fit.py` counts it.

The recordings are from Erik Brockbank and Edward Vul, "Repeated rock, paper, scissors play reveals limits in
adaptive sequential behavior", Cognitive Psychology 151 (2024), and are in the public domain (CC0 1.0).
"""

from app.game.rules import Gesture, Outcome

# How often the next gesture stayed the same, stepped up and stepped down.
Steps = tuple[int, int, int]
# One person's steps after they had stayed, after a step up and after a step down.
Person = tuple[Steps, Steps, Steps]

THROWN = {Gesture.ROCK: 1166, Gesture.PAPER: 1327, Gesture.SCISSORS: 1347}
AFTER_OUTCOME: dict[Outcome, Steps] = {
    Outcome.WIN: (437, 402, 364),
    Outcome.LOSS: (381, 461, 510),
    Outcome.TIE: (328, 378, 387),
}
# Every eighth person. People's habits differ, so one average person would be harder to read than a class is.
PEOPLE: tuple[Person, ...] = (
    ((0, 0, 0), (0, 1, 5), (1, 4, 7)),
    ((2, 2, 2), (2, 3, 1), (2, 1, 3)),
    ((0, 0, 1), (1, 4, 3), (0, 4, 5)),
    ((7, 1, 4), (1, 0, 0), (4, 0, 1)),
    ((12, 0, 2), (1, 0, 0), (2, 1, 0)),
    ((5, 0, 2), (2, 1, 1), (1, 3, 3)),
    ((4, 3, 0), (2, 5, 2), (2, 0, 0)),
    ((1, 0, 5), (1, 2, 0), (3, 1, 5)),
    ((2, 4, 0), (4, 2, 2), (1, 1, 2)),
    ((1, 5, 0), (4, 4, 2), (1, 1, 0)),
    ((14, 0, 1), (0, 0, 0), (2, 0, 1)),
    ((2, 2, 5), (1, 0, 1), (5, 0, 2)),
    ((1, 2, 3), (3, 3, 0), (2, 1, 3)),
    ((1, 4, 0), (4, 2, 2), (0, 2, 3)),
    ((1, 1, 4), (0, 0, 1), (4, 0, 7)),
    ((1, 3, 1), (4, 1, 1), (0, 2, 5)),
    ((2, 2, 4), (2, 3, 0), (4, 0, 1)),
    ((5, 1, 2), (2, 1, 1), (1, 2, 3)),
    ((3, 2, 2), (0, 0, 2), (4, 1, 4)),
    ((3, 1, 2), (2, 3, 2), (1, 2, 2)),
    ((7, 4, 0), (3, 1, 1), (1, 0, 1)),
    ((2, 1, 2), (2, 0, 2), (1, 2, 6)),
    ((2, 3, 0), (1, 5, 2), (3, 0, 2)),
    ((1, 1, 2), (0, 1, 1), (3, 0, 9)),
)
