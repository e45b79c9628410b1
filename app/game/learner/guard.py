"""Limits what a player who out-thinks the forecast can win.

The learner bets on its forecasts from a purse of credit. Wins fill the purse and losses drain it, and as it
empties, more and more throws are left to chance, which nobody can beat.
"""

START = 9.0
# The most credit. Without a ceiling, a long winning streak would pay for just as long a losing one.
CEILING = 30.0
# Levels of credit. Every throw is random up to RESERVE, and follows the forecast from COMFORTABLE up.
RESERVE = 1.0
COMFORTABLE = 5.0
# The stake on a forecast that is not acted on, so that good ones can win the credit back.
PRACTICE_STAKE = 0.2


def boldness(credit: float) -> float:
    """The chance of acting on a confident forecast."""
    return min(1.0, max(0.0, (credit - RESERVE) / (COMFORTABLE - RESERVE)))


def settle(credit: float, confidence: float, throw: int, player: int) -> float:
    """The credit after a round, going by the forecast's throw rather than by how the dice fell."""
    winnings = (0, 1, -1)[(throw - player) % 3]
    stake = confidence * max(boldness(credit), PRACTICE_STAKE)
    return min(CEILING, max(0.0, credit + stake * winnings))
