"""What the learner knows of each player. History is the truth; the saved state only spares rereading it."""

from contextlib import nullcontext

from sqlalchemy import bindparam, delete, insert, select, update

from app import holding
from app.game.computer import teach
from app.game.learner import MEMORY, Learner
from app.game.match import Round
from app.store.database import transaction
from app.store.database.schema import learners
from app.store.database.transaction import db
from app.store.solo import history

# The most rounds that are learned under the lock. They take about as long as a few throws do.
QUICKLY_LEARNED = 20

_theirs = learners.c.player == bindparam("whose")
_LOAD = select(learners.c.seen, learners.c.state, history.LATEST_NUMBER).where(_theirs)
_SAVE = update(learners).where(_theirs)


def caught_up(player: str) -> Learner:
    """The player's learner, having seen all their rounds, against either opponent."""
    learner, unseen, played = _load(player)
    teach(learner, unseen)
    return _save(player, played, learner)


def for_new_match(player: str) -> Learner:
    """The player's learner, caught up, for a request that has written nothing yet.

    There may be 1,000 rounds to learn. Everyone on SQLite would wait for that, so it is done unlocked.
    """
    learner, unseen, played = _load(player)
    is_long = len(unseen) > QUICKLY_LEARNED
    if is_long:
        holding.move_to(holding.Lane.LONG_WORK)
    with transaction.unlocked() if is_long else nullcontext():
        teach(learner, unseen)
    return _save(player, played, learner)


def forget(player: str) -> None:
    db().execute(delete(learners).where(_theirs), {"whose": player})


def _load(player: str) -> tuple[Learner, list[Round], int]:
    """The learner, the rounds that it has yet to see, and the number of the player's latest."""
    row = db().execute(_LOAD, {"whose": player}).first()
    if row is None:
        # Made now, under the lock, so that saving cannot bring back a learner that was forgotten meanwhile.
        db().execute(insert(learners), {"player": player, "seen": 0, "state": b""})
        return _load(player)
    seen, state, played = row
    saved = Learner.loads(state)
    unseen = history.rounds(player, after=seen if saved else 0)
    if saved and len(unseen) <= MEMORY:
        return saved, unseen, played
    return Learner(), unseen[-MEMORY:], played


def _save(player: str, played: int, learner: Learner) -> Learner:
    db().execute(_SAVE, {"whose": player, "seen": played, "state": learner.dumps()})
    return learner
