"""Codes to keep. Each brings its player back in any browser, and only its hash is stored."""

import secrets

from sqlalchemy import select, update

from app.store import clock
from app.store.database.schema import players
from app.store.database.transaction import db
from app.store.players.secrecy import hashed

_ENDED = "ended "


def replace(player: str, code: str) -> None:
    _store(player, hashed(code))


def end(player: str) -> None:
    """It leaves a new mark, so that no earlier form can bring a code back."""
    _store(player, _ENDED + secrets.token_hex(16))


def mark_of(player: str) -> str:
    """What tells the player's code from their earlier ones."""
    return (db().scalar(select(players.c.code_hash).where(players.c.id == player)) or "")[:16]


def has_one(player: str) -> bool:
    mark = mark_of(player)
    return bool(mark) and not mark.startswith(_ENDED)


def owner_of(code: str) -> str | None:
    found = select(players.c.id).where(
        players.c.code_hash == hashed(code), players.c.expires_at > clock.now()
    )
    owner: str | None = db().scalar(found)
    return owner


def _store(player: str, code_hash: str) -> None:
    db().execute(update(players).where(players.c.id == player).values(code_hash=code_hash))
