"""One-time tokens that carry a session's cookie from one of the site's addresses to another."""

import secrets

from sqlalchemy import delete, insert

from app.store import clock
from app.store.database.schema import handovers
from app.store.database.transaction import db
from app.store.players.secrecy import hashed, masked

SECONDS = 60


def issue(cookie: str) -> str:
    token = secrets.token_urlsafe()
    row = {"id": hashed(token), "cookie": masked(cookie.encode(), token), "expires_at": clock.now() + SECONDS}
    db().execute(insert(handovers), row)
    return token


def redeem(token: str) -> str | None:
    spend = delete(handovers).where(handovers.c.id == hashed(token), handovers.c.expires_at > clock.now())
    cookie: bytes | None = db().scalar(spend.returning(handovers.c.cookie))
    return None if cookie is None else masked(cookie, token).decode()
