"""One-time tokens that carry a session's cookie from one of the site's addresses to another.

Each is a short-lived row among the sessions, so the sweep takes those never used. The row holds the cookie
masked by the token, which is not stored, so a backup still signs nobody in.
"""

import hashlib
import secrets

from sqlalchemy import delete, insert

from app.store import clock
from app.store.database.schema import sessions
from app.store.database.transaction import db
from app.store.players.browsers import hashed

SECONDS = 60


def issue(cookie: str) -> str:
    token = secrets.token_urlsafe()
    row = {"id": _id(token), "player": "", "data": _masked(cookie.encode(), token).hex(), "version": 0}
    db().execute(insert(sessions), row | {"expires_at": clock.now() + SECONDS})
    return token


def redeem(token: str) -> str | None:
    spend = delete(sessions).where(sessions.c.id == _id(token), sessions.c.expires_at > clock.now())
    data: str | None = db().scalar(spend.returning(sessions.c.data))
    return None if data is None else _masked(bytes.fromhex(data), token).decode()


def _id(token: str) -> str:
    return f"handover:{hashed(token)}"


def _masked(data: bytes, token: str) -> bytes:
    mask = hashlib.shake_256(token.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))
