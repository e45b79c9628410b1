"""Each player's days with the daily rival. They outlive a reset, so nobody has two tries in a day."""

from dataclasses import replace
from datetime import date

from sqlalchemy import func, select

from app.game.daily import Daily
from app.game.tries import Try
from app.store import tries
from app.store.database.schema import dailies
from app.store.database.transaction import db, insert_or_update


def days_of(player: str) -> Daily:
    return db().scalar(select(dailies.c.state).where(dailies.c.player == player)) or Daily()


def of_player(player: str) -> tuple[Daily, Try | None]:
    """Their days, and their latest try."""
    daily = days_of(player)
    latest = tries.find(player, tries.DAILY) if daily.day else None
    return (daily, latest) if latest else (replace(daily, day=None, ended_on=None), None)


def save(player: str, daily: Daily) -> None:
    row: dict[str, object] = {"state": daily}
    if daily.day and daily.day in daily.scores:
        row |= {"day": daily.day.isoformat(), "net": daily.scores[daily.day]}
    insert_or_update(dailies, {"player": player}, row)


def count_below(today: date, net: int) -> tuple[int, int]:
    """How many of today's finished tries scored less than this, and how many there are."""
    counts = select(func.count().filter(dailies.c.net < net), func.count())
    below, finished = db().execute(counts.where(dailies.c.day == today.isoformat())).one()
    return below, finished
