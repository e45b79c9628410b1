"""What recorded people did in the same spot. It carries the first rounds, before a player's habits show."""

from typing import NamedTuple

from app.game.learner.clues import RESULT, STEP
from app.game.learner.history import Cue, History

# How many of each person's first rounds the opening tables count. They have half their say halfway through.
OPENING = 20

# For each spot, how often people repeated, stepped up and stepped down.
StepCounts = dict[str, list[int]]


class Custom(NamedTuple):
    cues: tuple[Cue, ...]
    opening: bool = False

    def spot(self, history: History) -> str:
        """The cues' values as a key, such as "20-". A dash is a round that has not been played."""
        values = [history.value(cue) for cue in self.cues]
        return "".join(["-" if known is None else str(known) for known in values])

    def counts(self, table: StepCounts, history: History) -> list[int]:
        """People's steps, as the gestures that they lead to from this player's last one."""
        last = history.player.value(1)
        steps = table.get(self.spot(history))
        if last is None or steps is None:
            return [0, 0, 0]
        return [steps[(gesture - last) % 3] for gesture in range(3)]

    def say(self, history: History) -> float:
        return 1 / (1 + 2 * len(history) / OPENING) if self.opening else 1.0


# What is looked up about the crowd. The first throw is not: people's openings differ from group to group.
CUSTOMS = (
    Custom(((RESULT, 2), (STEP, 1), (RESULT, 1))),
    Custom(((STEP, 3), (STEP, 2), (STEP, 1))),
    Custom(((STEP, 1),), opening=True),
    Custom(((RESULT, 1),), opening=True),
)
