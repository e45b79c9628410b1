"""Each player's built bot."""

from sqlalchemy import delete, insert, select

from app.game.bots import Bot
from app.store.database.schema import bots
from app.store.database.transaction import db


def of_player(player: str) -> Bot | None:
    bot: Bot | None = db().scalar(select(bots.c.bot).where(bots.c.player == player))
    return bot


def saved_by(player: str, once: str | None) -> Bot | None:
    """The player's bot, if the form with this `once` was the last to save it."""
    that_form = select(bots.c.bot).where(bots.c.player == player, bots.c.once == once)
    return db().scalar(that_form) if once else None


def save(player: str, bot: Bot, once: str | None) -> None:
    db().execute(delete(bots).where(bots.c.player == player))
    db().execute(insert(bots), {"player": player, "bot": bot, "once": once})
