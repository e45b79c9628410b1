"""A player's rounds against the computer."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, select

from app.game.match import Round
from app.game.rules import Gesture
from app.game.solo import Solo
from app.store import clock
from app.store.tables import history
from app.store.transaction import db

KEPT_ROUNDS = 5000

_theirs = history.c.player == bindparam("player")
_ADD = insert(history)
_TRIM = delete(history).where(_theirs, history.c.number <= bindparam("dropped"))
_SINCE = (
    select(history.c.gesture, history.c.opponent_gesture, history.c.randomised)
    .where(_theirs, history.c.number > bindparam("after"))
    .order_by(history.c.number)
)


def add(player: str, game: Solo, round: Round) -> int:
    """Record the round that is about to be played in this game, and return its number."""
    number = game.tallies.rounds.total + 1
    row = {
        "player": player,
        "number": number,
        "played_at": clock.now(),
        "match": game.match_number,
        "format": game.format_name,
        "opponent": game.opponent,
        "gesture": round.you,
        "opponent_gesture": round.them,
        "outcome": round.outcome,
        "randomised": round.you_randomised,
    }
    db().execute(_ADD, row)
    if number > KEPT_ROUNDS:
        db().execute(_TRIM, {"player": player, "dropped": number - KEPT_ROUNDS})
    return number


def rounds(player: str, after: int = 0) -> list[Round]:
    return [
        Round(Gesture(you) if you else None, Gesture(them), randomised)
        for you, them, randomised in db().execute(_SINCE, {"player": player, "after": after})
    ]


def rows(player: str) -> Sequence[Row[Any]]:
    return db().execute(select(history).where(_theirs).order_by(history.c.number), {"player": player}).all()


def clear(player: str) -> None:
    db().execute(delete(history).where(_theirs), {"player": player})
