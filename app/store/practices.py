"""Each player's latest Practice with their built bot, and their latest with their program."""

from sqlalchemy import func, select
from sqlalchemy.dialects import postgresql, sqlite

from app.game.activities.league import Kind
from app.game.practice import Practice
from app.store.database.schema import practices
from app.store.database.transaction import db


def of_player(player: str) -> dict[Kind, Practice]:
    """The later of the two comes first."""
    theirs = select(practices.c.kind, practices.c.state).where(practices.c.player == player)
    latest_first = db().execute(theirs.order_by(practices.c.number.desc()))
    return {Kind(kind): practice for kind, practice in latest_first if practice}


def save(player: str, practice: Practice) -> None:
    """In one statement, as two of the player's requests may both be saving one."""
    dialect_insert = sqlite.insert if db().dialect.name == "sqlite" else postgresql.insert
    last = select(func.coalesce(func.max(practices.c.number), 0)).where(practices.c.player == player)
    kind, number = Kind.BUILT if practice.bot else Kind.PROGRAM, last.scalar_subquery() + 1
    new = dialect_insert(practices).values(player=player, kind=kind, number=number, state=practice)
    changed = {"number": new.excluded.number, "state": new.excluded.state}
    db().execute(new.on_conflict_do_update(index_elements=["player", "kind"], set_=changed))
