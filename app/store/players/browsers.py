"""The browsers that share a session, and so are one player. Whoever changes them holds the session's lock."""

import hashlib
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from app.store.database.schema import browsers, device_links, sessions
from app.store.database.transaction import db

MOST = 10


class Browser(NamedTuple):
    cookie: str
    session_id: str

    @property
    def id(self) -> str:
        return hashed(self.cookie)


def hashed(secret: str) -> str:
    """What is stored in place of a cookie or a token, so that a backup signs nobody in."""
    return hashlib.sha256(secret.encode()).hexdigest()


def find(cookie: str) -> Browser | None:
    session_id = db().scalar(select(browsers.c.session_id).where(browsers.c.id == hashed(cookie)))
    return Browser(cookie, session_id) if session_id else None


def add_first(browser: Browser) -> None:
    db().execute(insert(browsers), {"id": browser.id, "session_id": browser.session_id, "number": 1})


def count_others(browser: Browser) -> int:
    return db().scalar(select(func.count()).where(_beside(browser))) or 0


def sign_out(browser: Browser) -> None:
    """Part a browser from its session, which ends if it has no other."""
    if count_others(browser):
        db().execute(delete(browsers).where(browsers.c.id == browser.id))
    else:
        # Expiring the row leaves it to the sweep, which takes the player's history with it.
        db().execute(update(sessions).where(sessions.c.id == browser.session_id).values(expires_at=0))


def sign_out_others(browser: Browser) -> None:
    """Leave the session to this browser, and end any link that would let another in."""
    db().execute(delete(browsers).where(_beside(browser)))
    db().execute(delete(device_links).where(device_links.c.browser_id == browser.id))


def move(browser: Browser, session_id: str) -> None:
    """Give a browser another session. It keeps its cookie, so an answer that is lost loses nothing."""
    sign_out(browser)
    db().execute(delete(browsers).where(browsers.c.id == browser.id))
    of_session = browsers.c.session_id == session_id
    number = (db().scalar(select(func.max(browsers.c.number)).where(of_session)) or 0) + 1
    db().execute(insert(browsers), {"id": browser.id, "session_id": session_id, "number": number})
    newest = select(browsers.c.id).where(of_session).order_by(browsers.c.number.desc()).limit(MOST)
    db().execute(delete(browsers).where(of_session, browsers.c.id.not_in(newest)))


def _beside(browser: Browser) -> ColumnElement[bool]:
    return (browsers.c.session_id == browser.session_id) & (browsers.c.id != browser.id)
