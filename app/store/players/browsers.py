"""The browsers that share a session, and so are one player. Whoever changes them holds the player's lock."""

import secrets
from typing import NamedTuple

from flask import current_app
from sqlalchemy import ColumnElement, delete, exists, func, insert, select, update

from app.store import clock
from app.store.database import schema
from app.store.database.schema import browsers, device_links
from app.store.database.transaction import db
from app.store.devices import codes
from app.store.players import parts, players
from app.store.players.players import StoredSession
from app.store.players.secrecy import hashed

MOST = 10
# How long a browser that was signed out from elsewhere can still be told so.
TOLD_FOR_DAYS = 30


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
    db().execute(
        insert(browsers), {"id": browser.id, "player": browser.player, "number": number, "tunnel": _tunnel()}
    )


def save_notes(browser: Browser, notes: str | None) -> None:
    db().execute(update(browsers).where(browsers.c.id == browser.id).values(notes=notes))


def count_others(browser: Browser) -> int:
    return db().scalar(select(func.count()).where(_beside(browser))) or 0


def can_come_back(browser: Browser) -> bool:
    """Whether its player has another way in: another browser, or a code to keep."""
    return bool(count_others(browser)) or codes.has_one(browser.player)


def can_reach(player: ColumnElement[str]) -> ColumnElement[bool]:
    """Whether any cookie can still bring this player. One for an earlier tunnel's address cannot."""
    is_current = browsers.c.tunnel.is_(None) | (browsers.c.tunnel == (_tunnel() or ""))
    is_alive = (schema.players.c.id == browsers.c.player) & (schema.players.c.expires_at > clock.now())
    return exists().where(browsers.c.player == player, is_current, is_alive)


def outlast_tunnels(cookie: str) -> None:
    db().execute(update(browsers).where(browsers.c.id == hashed(cookie)).values(tunnel=None))


def sign_out(browser: Browser) -> None:
    """Part a browser from its player, who is left to the sweep unless they can come back."""
    if can_come_back(browser):
        db().execute(delete(browsers).where(browsers.c.id == browser.id))
    else:
        players.keep_until(browser.player, 0)


def sign_out_others(browser: Browser) -> None:
    """Leave the player to this browser, and end any link that would let another in."""
    _turn_away(_beside(browser))
    db().execute(delete(device_links).where(device_links.c.browser_id == browser.id))


def move(browser: Browser, player: str) -> None:
    """Make a browser another player. It keeps its cookie, so an answer that is lost loses nothing."""
    sign_out(browser)
    db().execute(delete(browsers).where(browsers.c.id == browser.id))
    theirs = browsers.c.player == player
    last_number = db().scalar(select(func.max(browsers.c.number)).where(theirs)) or 0
    add(Browser(browser.cookie, player), last_number + 1)
    newest = select(browsers.c.id).where(theirs).order_by(browsers.c.number.desc()).limit(MOST)
    _turn_away(theirs & browsers.c.id.not_in(newest))


def _turn_away(which: ColumnElement[bool]) -> None:
    """Make each of these browsers a new player, whose session says why."""
    for id in db().scalars(select(browsers.c.id).where(which)).all():
        new = StoredSession(
            secrets.token_hex(16), parts.dumps({"signed_out": "untold"}), 0, clock.in_days(TOLD_FOR_DAYS)
        )
        players.add(new)
        db().execute(update(browsers).where(browsers.c.id == id).values(player=new.player, notes=None))
        db().execute(delete(device_links).where(device_links.c.browser_id == id))


def _tunnel() -> str | None:
    return current_app.config["SETTINGS"].base_url if current_app.config.get("TUNNEL") else None


def _beside(browser: Browser) -> ColumnElement[bool]:
    return (browsers.c.player == browser.player) & (browsers.c.id != browser.id)
