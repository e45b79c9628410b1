"""Prints the figures in `app/game/pretend/people.py`, counted from recorded human play."""

import argparse
from collections import Counter
from itertools import pairwise
from pathlib import Path

from app.game.rules import GESTURES, Outcome, judge
from benchmarks.learner.people import Person, read_people

STUDENTS = 24
ROUNDS = 20  # as many as a student chooses in most lessons


def steps(person: Person) -> list[int]:
    """Each step between their gestures: 0 stays, 1 is up and 2 is down."""
    return [(later - earlier) % 3 for (earlier, _), (later, _) in pairwise(person)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="the recorded people, such as people-v-adaptive-bots.csv")
    people = [person[:ROUNDS] for person in read_people(parser.parse_args().path)]

    thrown = Counter(gesture for person in people for gesture, _ in person)
    print("THROWN", {str(name): thrown[number] for number, name in enumerate(GESTURES)})
    after = Counter(
        (judge(GESTURES[own], GESTURES[other]), step)
        for person in people
        for (own, other), step in zip(person, steps(person), strict=False)
    )
    print("AFTER_OUTCOME", {str(last): tuple(after[last, step] for step in range(3)) for last in Outcome})
    print("PEOPLE")
    for person in people[:: len(people) // STUDENTS][:STUDENTS]:
        pairs = Counter(pairwise(steps(person)))
        print(f"    {tuple(tuple(pairs[last, step] for step in range(3)) for last in range(3))},")


if __name__ == "__main__":
    main()
