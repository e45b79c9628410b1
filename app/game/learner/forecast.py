"""Weighs the hints into odds for the player's next throw, and learns which hints to trust."""

from typing import NamedTuple, Self

import numpy as np

from app.game.learner.parameters import Floats

# How fast a weight learns: slowly at first, and faster the further it has moved. So luck barely disturbs
# the many hints that say little, while the few that really fit this player soon take over.
BASE_RATE = 0.007
GROWTH = 0.06
TOP_RATE = 0.13
# The share of the way back to its start that a weight goes each round, because people change their ways.
FORGETTING = 0.002
# The net wins a round that a throw must promise. With less, it is made only part of the time.
CLEAR_EDGE = 0.03


class Forecast(NamedTuple):
    hints: Floats
    weights: Floats
    odds: Floats  # of the player's rock, paper and scissors
    throw: int  # the best answer to those odds
    confidence: float  # from 0 to 1

    @classmethod
    def weigh(cls, hints: Floats, weights: Floats) -> Self:
        scores = weights @ hints
        odds = np.exp(scores - scores.max())
        odds /= odds.sum()
        rock, paper, scissors = odds.tolist()
        edges = [scissors - paper, rock - scissors, paper - rock]
        edge = max(edges)
        return cls(hints, weights, odds, edges.index(edge), min(1.0, edge / CLEAR_EDGE))

    def corrected(self, player: int, start: Floats) -> Floats:
        """The weights once the player has thrown: hints that leaned that way gain, and the others lose."""
        merit = self.hints[:, player] - self.hints @ self.odds
        moved = self.weights - start
        rate = np.minimum(BASE_RATE + GROWTH * np.abs(moved), TOP_RATE)
        return self.weights + rate * merit - FORGETTING * moved
