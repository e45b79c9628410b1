"""Each player's built bot, and their latest Practice."""

from sqlalchemy import delete, insert, select
from sqlalchemy.dialects import postgresql, sqlite

from app.game.bot import Bot
from app.game.practice import Practice
from app.store.schema import bots, practices
from app.store.transaction import db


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


def latest_practice(player: str) -> Practice | None:
    practice: Practice | None = db().scalar(select(practices.c.state).where(practices.c.player == player))
    return practice


def save_practice(player: str, practice: Practice) -> None:
    """In one statement, as the player's program and their builder may both be saving one."""
    dialect_insert = sqlite.insert if db().dialect.name == "sqlite" else postgresql.insert
    new = dialect_insert(practices).values(player=player, state=practice)
    db().execute(new.on_conflict_do_update(index_elements=["player"], set_={"state": new.excluded.state}))
