"""Times the learner's share of one web throw: load, observe, decide and save."""

import random
import time

from app.game.learner import MEMORY, Learner
from app.game.rules import GESTURES, Gesture

SAMPLES = 2000


def habitual(rng: random.Random) -> Gesture:
    """Favours rock, so that the learner acts on its forecast and has a sentence to write."""
    return rng.choices(GESTURES, weights=(2, 1, 1))[0]


def trained(rounds: int, rng: random.Random) -> Learner:
    learner = Learner()
    for _ in range(rounds):
        learner.observe(habitual(rng), learner.choose(rng))
    return learner


def milliseconds_a_throw(saved: bytes, rng: random.Random) -> float:
    start = time.process_time()
    for _ in range(SAMPLES):
        learner = Learner.loads(saved)
        assert learner is not None
        learner.observe(habitual(rng), rng.choice(GESTURES))
        learner.decide(rng)
        learner.dumps()
    return 1000 * (time.process_time() - start) / SAMPLES


def main() -> None:
    rng = random.Random(1)
    for rounds in (1_000, 10_000):
        saved = trained(rounds, rng).dumps()
        print(f"After {rounds:,} rounds: {milliseconds_a_throw(saved, rng):.2f} ms, {len(saved):,} bytes")
    start = time.process_time()
    trained(MEMORY, rng)
    print(f"Rebuilding from {MEMORY:,} rounds: {1000 * (time.process_time() - start):.0f} ms")


if __name__ == "__main__":
    main()
