"""Plays the learner and Greenberg against the 43 competition bots, and against copies of themselves."""

import argparse
import math
import random
from collections.abc import Callable
from functools import partial
from statistics import fmean

from app.game.learner import Learner
from app.game.rules import GESTURES, Gesture
from benchmarks.learner.players import THROWS, Bot, Player, bot_names, points, seeded, standard_error, summary

Maker = Callable[[], Player]

CONTENDERS: dict[str, Maker] = {"Learner": Learner, "Greenberg": partial(Bot, "greenberg")}
WORST = 4
COPY_THROWS = 300


class Copycat:
    """Runs a copy of its opponent with its own dice, and throws what beats the copy's choice."""

    def __init__(self, make: Maker) -> None:
        self._copy = make()

    def choose(self, rng: random.Random) -> Gesture:
        return GESTURES[(GESTURES.index(self._copy.choose(rng)) + 1) % 3]

    def observe(self, player: Gesture, computer: Gesture) -> None:
        self._copy.observe(computer, player)


def match(make: Maker, make_rival: Maker, throws: int, label: str) -> int:
    """Net wins for the first player."""
    rival_rng, rng = random.Random(f"rival {label}"), seeded(label)
    player, rival = make(), make_rival()
    total = 0
    for _ in range(throws):
        ours, theirs = player.choose(rng), rival.choose(rival_rng)
        total += points(ours, theirs)
        player.observe(theirs, ours)
        rival.observe(ours, theirs)
    return total


def matches(make: Maker, bot: str, count: int, label: str) -> list[int]:
    return [match(make, partial(Bot, bot), THROWS, f"{label} {bot} {n}") for n in range(count)]


def measure(name: str, make: Maker, count: int, rematches: int, seed: int) -> dict[str, list[int]]:
    results = {bot: matches(make, bot, count, f"{seed}") for bot in bot_names()}
    population = fmean(fmean(scores) for scores in results.values())
    error = math.hypot(*map(standard_error, results.values())) / len(results)
    print(f"{name}\n  Population return: {population:.1f} ± {error:.1f}", flush=True)

    # The lowest of 43 noisy means is mostly bad luck, so the worst few are played again on fresh seeds.
    worst = sorted(results, key=lambda bot: fmean(results[bot]))[:WORST]
    losses = {bot: [-score for score in matches(make, bot, rematches, f"{seed} again")] for bot in worst}
    hardest = max(losses.values(), key=fmean)
    print(f"  Exploitability: {summary(hardest)}")
    print("    Losses: " + ", ".join(f"{bot} {summary(loss)}" for bot, loss in losses.items()))
    print(f"  Return minus exploitability: {population - fmean(hardest):.1f}", end="")
    print(f" ± {math.hypot(error, standard_error(hardest)):.1f}")

    copied = [match(make, partial(Copycat, make), COPY_THROWS, f"{seed} copy {n}") for n in range(rematches)]
    print(f"  Loss to a copy, in points: {summary([-100 * net / COPY_THROWS for net in copied])}", flush=True)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20, help="against each bot")
    parser.add_argument("--rematches", type=int, default=100, help="against the worst bots and the copy")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    results = [
        measure(name, make, args.matches, args.rematches, args.seed) for name, make in CONTENDERS.items()
    ]
    print("\n| Bot | " + " | ".join(CONTENDERS) + " |\n|---|---|---|")
    for bot in bot_names():
        print(f"| {bot} | " + " | ".join(summary(scores[bot]) for scores in results) + " |")


if __name__ == "__main__":
    main()
