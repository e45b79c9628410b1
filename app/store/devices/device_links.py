"""Links that make another browser the same player. A browser has one at a time, which ends as it signs out.

A link's token is worked out from its maker's cookie and a stored salt. So the maker's page can show it again,
and nobody can read it from a backup.
"""

import hmac
import secrets
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select, update

from app.game.codes import token_from
from app.store import clock
from app.store.database import schema
from app.store.database.schema import device_links, players
from app.store.database.transaction import db
from app.store.players.browsers import Browser
from app.store.players.secrecy import hashed

MINUTES = 10


class Link(NamedTuple):
    player: str
    expires_at: int
    page: str | None  # where it was made

    @property
    def is_open(self) -> bool:
        return self.expires_at > clock.now()

    @property
    def ran_out(self) -> bool:
        return 0 < self.expires_at <= clock.now()


def make(browser: Browser, page: str | None = None) -> None:
    """Give the browser an open link. One that is open already stays, and gets more time."""
    salt = _open_salt(browser) or secrets.token_hex(16)
    db().execute(delete(device_links).where(device_links.c.browser_id == browser.id))
    db().execute(
        insert(device_links).values(
            browser_id=browser.id,
            token_hash=hashed(_token(browser, salt)),
            salt=salt,
            page=page,
            expires_at=clock.now() + 60 * MINUTES,
        )
    )


def open_token(browser: Browser) -> str | None:
    salt = _open_salt(browser)
    return salt and _token(browser, salt)


def find(token: str) -> Link | None:
    return _find(device_links.c.token_hash == hashed(token))


def made_by(browser: Browser) -> Link | None:
    return _find(device_links.c.browser_id == browser.id)


def spend(token: str) -> None:
    db().execute(update(device_links).where(device_links.c.token_hash == hashed(token)).values(expires_at=0))


def _find(which: ColumnElement[bool]) -> Link | None:
    links = select(players.c.id, device_links.c.expires_at, device_links.c.page)
    links = links.select_from(device_links.join(schema.browsers).join(players))
    row = db().execute(links.where(which, players.c.expires_at > clock.now())).first()
    return Link(*row) if row else None


def _open_salt(browser: Browser) -> str | None:
    is_open = (device_links.c.browser_id == browser.id) & (device_links.c.expires_at > clock.now())
    salt: str | None = db().scalar(select(device_links.c.salt).where(is_open))
    return salt


def _token(browser: Browser, salt: str) -> str:
    return token_from(hmac.digest(browser.cookie.encode(), salt.encode(), "sha256"))
