"""What the learner knows of each player. History is the truth; the saved state only spares rereading it."""

from sqlalchemy import bindparam, delete, insert, select, update

from app.game.computer import teach
from app.game.learner import MEMORY, Learner
from app.store import history
from app.store.tables import learners
from app.store.transaction import db

_theirs = learners.c.player == bindparam("whose")
_LOAD = select(learners.c.seen, learners.c.state).where(_theirs)
_SAVE = update(learners).where(_theirs)


def caught_up(player: str, played: int) -> Learner:
    """The player's learner, having seen all `played` of their rounds, against either opponent."""
    row = db().execute(_LOAD, {"whose": player}).first()
    saved = Learner.loads(row.state) if row and 0 <= played - row.seen <= MEMORY else None
    learner, seen = (saved, row.seen) if row and saved else (Learner(), played - MEMORY)
    teach(learner, history.rounds(player, after=seen))
    values = {"seen": played, "state": learner.dumps()}
    if row:
        db().execute(_SAVE, values | {"whose": player})
    else:
        db().execute(insert(learners), values | {"player": player})
    return learner


def forget(player: str) -> None:
    db().execute(delete(learners).where(_theirs), {"whose": player})
