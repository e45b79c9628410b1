"""Each player's goes at the daily rival. They outlive a reset, so nobody goes twice."""

from sqlalchemy import insert, select, update

from app.game.daily import Daily
from app.store.database.schema import dailies
from app.store.database.transaction import db


def of_player(player: str) -> Daily:
    return db().scalar(select(dailies.c.state).where(dailies.c.player == player)) or Daily()


def save(player: str, daily: Daily) -> None:
    """The lock on the player's session keeps two saves apart."""
    if not db().execute(update(dailies).where(dailies.c.player == player).values(state=daily)).rowcount:
        db().execute(insert(dailies), {"player": player, "state": daily})
