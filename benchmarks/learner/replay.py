"""Scores the learner and Greenberg in the seat of recorded people's opponent.

Each person is scored with parameters that were fitted without them. Replay flatters: the people never
reacted to these throws, so an edge here is not a live win rate.
"""

import argparse
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean

from app.game.learner import Learner
from app.game.learner.parameters import Parameters
from app.game.rules import GESTURES
from benchmarks.learner.fit import fit
from benchmarks.learner.people import Person, read_people
from benchmarks.learner.players import THROWS, Bot, Player, points, seeded, summary

FOLDS = 5
# Both players roll dice, so each person is replayed several times.
REPEATS = 5
SPANS = {"First 10": 10, "First 30": 30, "All": None}


def replay(player: Player, person: Person, rng: random.Random) -> list[int]:
    scores = []
    for thrown, opponent in person[:THROWS]:
        scores.append(points(player.choose(rng), GESTURES[thrown]))
        player.observe(GESTURES[thrown], GESTURES[opponent])
    return scores


def edges(make: Callable[[], Player], person: Person, label: str) -> list[float]:
    """Net wins per 100 throws against one person, over each span."""
    rng = seeded(label)
    runs = [replay(make(), person, rng) for _ in range(REPEATS)]
    return [100 * fmean(fmean(run[:span]) for run in runs) for span in SPANS.values()]


def fitted_without(people: list[Person], seed: int) -> list[Parameters]:
    """For each person, parameters fitted on the folds that they are not in."""
    folds = [place % FOLDS for place in range(len(people))]
    random.Random(seed).shuffle(folds)
    fits = [
        fit([person for person, fold in zip(people, folds, strict=True) if fold != left_out])
        for left_out in range(FOLDS)
    ]
    return [fits[fold] for fold in folds]


def report(name: str, by_person: list[list[float]]) -> None:
    print(f"| {name} | " + " | ".join(summary(span) for span in zip(*by_person, strict=True)) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="the people to score, such as people-v-adaptive-bots.csv")
    parser.add_argument("--fit-on", type=Path, help="fit on this other group of people, instead of in folds")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    people = read_people(args.path)
    fits = [fit(read_people(args.fit_on))] * len(people) if args.fit_on else fitted_without(people, args.seed)

    print(f"Edge in points on {len(people)} people, with its standard error between people\n")
    print("| | " + " | ".join(SPANS) + " |\n|---|---|---|---|")
    numbered = list(enumerate(people))
    report("Learner", [edges(partial(Learner, fits[n]), one, f"{args.seed} {n}") for n, one in numbered])
    report("Greenberg", [edges(partial(Bot, "greenberg"), one, f"{args.seed} {n}") for n, one in numbered])


if __name__ == "__main__":
    main()
