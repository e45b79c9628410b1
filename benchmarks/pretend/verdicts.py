"""How often "Are people random?" comes out with a pretend class as it does with people.

That is: the learner beats the chosen throws, and the verdict calls the halves' gap more than chance.
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from random import Random

from app.game.activities import Experiment, findings
from app.game.activities.base import Throws
from app.game.computer import Opponent
from app.game.pretend import students
from app.game.rules import Outcome
from app.game.statistics import TwoWay

LESSON = Experiment(opponent=Opponent.LEARNER, throws=Throws.BOTH, rounds=40)


def played(experiment: Experiment, rng: Random) -> Experiment:
    for update in experiment.start(range(1, students.CLASS_SIZE + 1), rng).updates:
        table, (seat,) = update.table, update.table.seats
        while table.open:
            thrown = table.throw(seat, students.throw(experiment, table, seat, rng))
            changes = experiment.finish_round(thrown, rng)
            experiment, table = changes.activity, changes.updates[0].table
    return experiment


def edge(outcomes: Mapping[str, int]) -> float:
    """The learner's net wins in 100 rounds."""
    return 100 * (outcomes[Outcome.LOSS] - outcomes[Outcome.WIN]) / sum(outcomes.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=200, help="each has its own seed, from 0")
    classes, totals = parser.parse_args().classes, Counter[str]()
    edges = [0.0, 0.0]
    for seed in range(classes):
        chosen, drawn = (half.counts for half in findings.halves(played(LESSON, Random(seed))))
        gap = TwoWay([list(chosen.values()), list(drawn.values())]).is_significant(findings.LEVEL)
        ahead = edge(chosen) > max(0, edge(drawn))
        totals.update({"ahead": ahead, "told": ahead and gap})
        edges = [edges[0] + edge(chosen) / classes, edges[1] + edge(drawn) / classes]
    print(f"Of {classes} classes, the learner beat the chosen half, and by more, in {totals['ahead']}.")
    print(f"The verdict also called the gap more than chance in {totals['told']}.")
    print(
        f"Its edge in points: {edges[0]:.1f} against chosen throws, and {edges[1]:.1f} against random ones."
    )


if __name__ == "__main__":
    main()
