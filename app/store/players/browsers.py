"""The browsers that share a session, and so are one player. Whoever changes them holds the player's lock."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from app.store.database.schema import browsers, device_links
from app.store.database.transaction import db
from app.store.players import players
from app.store.players.secrecy import hashed

MOST = 10


class Browser(NamedTuple):
    cookie: str
    player: str

    @property
    def id(self) -> str:
        return hashed(self.cookie)


def find(cookie: str) -> Browser | None:
    player = db().scalar(select(browsers.c.player).where(browsers.c.id == hashed(cookie)))
    return Browser(cookie, player) if player else None


def add(browser: Browser, number: int = 1) -> None:
    db().execute(insert(browsers), {"id": browser.id, "player": browser.player, "number": number})


def save_notes(browser: Browser, notes: str | None) -> None:
    db().execute(update(browsers).where(browsers.c.id == browser.id).values(notes=notes))


def count_others(browser: Browser) -> int:
    return db().scalar(select(func.count()).where(_beside(browser))) or 0


def sign_out(browser: Browser) -> None:
    """Part a browser from its player, who is left to the sweep if they have no other."""
    if count_others(browser):
        db().execute(delete(browsers).where(browsers.c.id == browser.id))
    else:
        players.keep_until(browser.player, 0)


def sign_out_others(browser: Browser) -> None:
    """Leave the player to this browser, and end any link that would let another in."""
    db().execute(delete(browsers).where(_beside(browser)))
    db().execute(delete(device_links).where(device_links.c.browser_id == browser.id))


def move(browser: Browser, player: str) -> None:
    """Make a browser another player. It keeps its cookie, so an answer that is lost loses nothing."""
    sign_out(browser)
    db().execute(delete(browsers).where(browsers.c.id == browser.id))
    theirs = browsers.c.player == player
    last_number = db().scalar(select(func.max(browsers.c.number)).where(theirs)) or 0
    add(Browser(browser.cookie, player), last_number + 1)
    newest = select(browsers.c.id).where(theirs).order_by(browsers.c.number.desc()).limit(MOST)
    db().execute(delete(browsers).where(theirs, browsers.c.id.not_in(newest)))


def _beside(browser: Browser) -> ColumnElement[bool]:
    return (browsers.c.player == browser.player) & (browsers.c.id != browser.id)
