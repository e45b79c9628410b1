"""Each player's days with the daily rival. They outlive a reset, so nobody has two tries in a day."""

from sqlalchemy import insert, select, update

from app.game.daily import Daily
from app.game.tries import Try
from app.store import tries
from app.store.database.schema import dailies
from app.store.database.transaction import db


def of_player(player: str) -> tuple[Daily, Try | None]:
    """Their days, and their latest try."""
    daily = db().scalar(select(dailies.c.state).where(dailies.c.player == player)) or Daily()
    latest = tries.find(player, tries.DAILY) if daily.day else None
    return (daily, latest) if latest else (Daily(daily.finished_days), None)


def save(player: str, daily: Daily) -> None:
    """The lock on the player keeps two saves apart."""
    if not db().execute(update(dailies).where(dailies.c.player == player).values(state=daily)).rowcount:
        db().execute(insert(dailies), {"player": player, "state": daily})
