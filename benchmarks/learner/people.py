"""Reads recorded human play: a CSV file of game,round,player,opponent, with gestures R, P and S."""

import csv
from collections import defaultdict
from pathlib import Path

# One person's rounds in order, each as (their gesture, their opponent's), numbered as in the learner.
Person = list[tuple[int, int]]


def read_people(path: Path) -> list[Person]:
    people: dict[str, Person] = defaultdict(list)
    with path.open(newline="", encoding="utf-8") as file:
        for row in sorted(csv.DictReader(file), key=lambda row: int(row["round"])):
            people[row["game"]].append(("RPS".index(row["player"]), "RPS".index(row["opponent"])))
    return list(people.values())
