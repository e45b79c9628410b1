"""Each player's built bot."""

from sqlalchemy import select

from app.game.bots import Bot
from app.store.database.schema import bots
from app.store.database.transaction import db, insert_or_update


def of_player(player: str) -> Bot | None:
    bot: Bot | None = db().scalar(select(bots.c.bot).where(bots.c.player == player))
    return bot


def save(player: str, bot: Bot) -> None:
    insert_or_update(bots, {"player": player}, {"bot": bot})
