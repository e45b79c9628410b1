"""The ladder: a try at each rival in turn, and then at the learner."""

from app.game.computer import READY_MADE, RIVALS, Opponent
from app.game.formats import Format

RUNGS = (*RIVALS, Opponent.LEARNER)
CLEARED_BY = 6


def is_offered(format: Format, opponent: Opponent) -> bool:
    """Whether solo play offers this: rivals only in the ladder's format, and Random only in the others."""
    return opponent in RUNGS if format.on_ladder else opponent in READY_MADE and opponent not in RIVALS


def clears(net: int | None) -> bool:
    return net is not None and net >= CLEARED_BY


def rung_after(opponent: Opponent) -> Opponent | None:
    return next(iter(RUNGS[RUNGS.index(opponent) + 1 :]), None)
