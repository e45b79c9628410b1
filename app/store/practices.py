"""Each player's latest Practice with their built bot, and their latest with their program."""

from sqlalchemy import func, select

from app.game.activities.league import Kind
from app.game.practice import Practice
from app.store.database.schema import practices
from app.store.database.transaction import db, insert_or_update
from app.store.league import entries


def of_player(player: str) -> dict[Kind, Practice]:
    """The later of the two comes first."""
    theirs = select(practices.c.kind, practices.c.state).where(practices.c.player == player)
    latest_first = db().execute(theirs.order_by(practices.c.number.desc()))
    return {Kind(kind): practice for kind, practice in latest_first if practice}


def save(player: str, practice: Practice) -> None:
    last = select(func.coalesce(func.max(practices.c.number), 0)).where(practices.c.player == player)
    key = {"player": player, "kind": Kind.BUILT if practice.bot else Kind.PROGRAM}
    insert_or_update(practices, key, {"number": last.scalar_subquery() + 1, "state": practice})
    entries.note_practice(player, len(practice.beaten))
