"""Codes to keep. Each brings its player back in any browser, and only its hash is stored."""

from sqlalchemy import select, update

from app.store import clock
from app.store.database.schema import players
from app.store.database.transaction import db
from app.store.players.secrecy import hashed


def replace(player: str, code: str | None) -> None:
    db().execute(update(players).where(players.c.id == player).values(code_hash=code and hashed(code)))


def mark_of(player: str) -> str:
    """What tells the player's code from their earlier ones. It is empty if they have none."""
    return (db().scalar(select(players.c.code_hash).where(players.c.id == player)) or "")[:8]


def owner_of(code: str) -> str | None:
    found = select(players.c.id).where(
        players.c.code_hash == hashed(code), players.c.expires_at > clock.now()
    )
    owner: str | None = db().scalar(found)
    return owner
