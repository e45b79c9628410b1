"""A Flask-Session backend that saves the session in the same transaction as the view's other writes.

The stock backends save after the fact, so of two requests at once the slower erases the other. Here a POST
holds its player's row from start to finish, and a GET saves only if nobody has changed the row meanwhile.
A cookie names a browser, and several browsers may be one player.
"""

import re
from contextlib import suppress
from datetime import timedelta
from typing import Any, cast

import flask
from flask import Flask, Request, Response, g, request
from flask_session.base import ServerSideSession, ServerSideSessionInterface
from werkzeug.exceptions import HTTPException

from app.store import clock
from app.store.database import transaction
from app.store.database.engine import UNAVAILABLE
from app.store.players import browsers, parts, players
from app.store.players.browsers import Browser
from app.store.players.players import StoredSession
from app.store.players.secrecy import hashed

PLAYER_DAYS = 400  # browsers keep no cookie for longer
VISITOR_DAYS = 2
# How much longer a row lasts than its cookie, so that it is renewed once an hour and not at every throw.
SPARE_SECONDS = 60 * 60

SESSIONLESS_PATHS = ("/healthz", "/live/", "/b/", "/static/", "/favicon.ico")
# The names that the cookie may have. Cookies ignore the port, so copies of the site on one host name share
# them, and each takes the first free name.
COOKIE_NAMES = ("rps_session", *(f"rps_session_{number}" for number in range(2, 17)))
# The parts that are for one browser's next page, and that the player's other browsers never see.
NOTES = ("_flashes", "refused", "held_code")
_SESSION_ID = re.compile(r"[\w-]{43}", re.ASCII)
# The key under which a POST's environment hands its session to the page that is drawn in answer.
_JUST_SAVED = "rps.session"


class PlayerSession(ServerSideSession):  # type: ignore[misc]
    """A session with its cookie's name, and what is stored of it, which for a new one is nothing."""

    def __init__(self, cookie: str, sid: str, data: Any = None, stored: StoredSession | None = None) -> None:
        super().__init__(data, sid=sid)
        self.cookie, self.stored = cookie, stored
        self.is_given_up = False  # its browser has just become another player

    @property
    def browser(self) -> Browser:
        return Browser(self.sid, self.stored.player if self.stored else "")

    @property
    def has_sent_a_form(self) -> bool:
        return self.stored is not None and self.stored.expires_at > clock.in_days(VISITOR_DAYS)

    def store(self) -> None:
        """Write whatever has changed."""
        shared = dict(self)
        player, own = shared.pop("player", ""), {name: shared.pop(name) for name in NOTES if name in shared}
        session, notes = parts.dumps(shared), parts.dumps(own) if own else None
        if self.stored is None:
            self.stored, self.new = StoredSession(player, session, 0, _expiry()), True
            players.add(self.stored)
            browsers.add(self.browser)
        if session != self.stored.session:
            self.stored = players.save(self.stored, session)
        if notes != self.stored.notes:
            browsers.save_notes(self.browser, notes)
            self.stored = self.stored._replace(notes=notes)


def current() -> PlayerSession:
    return cast(PlayerSession, flask.session)


def cookie_was_sent() -> bool:
    return any(name in request.cookies for name in COOKIE_NAMES)


class TransactionalSessions(ServerSideSessionInterface):  # type: ignore[misc]
    def __init__(self, app: Flask) -> None:
        super().__init__(app, permanent=False)
        app.config.update(
            SESSION_COOKIE_NAME=COOKIE_NAMES[0],
            SESSION_COOKIE_SAMESITE="Lax",
            SESSION_REFRESH_EACH_REQUEST=False,
        )
        app.before_request(_raise_failure_to_open)

    def open_session(self, app: Flask, request: Request) -> PlayerSession | None:
        if saved := request.environ.get(_JUST_SAVED):
            return PlayerSession(saved.cookie, saved.sid, saved, saved.stored)
        # Before any lock is taken, or one slow phone would stall everyone. An error comes again later.
        with suppress(HTTPException):
            request.get_data()
        try:
            return None if request.path.startswith(SESSIONLESS_PATHS) else self._open(request)
        except UNAVAILABLE as failure:
            # Flask's error handlers do not cover opening the session, so this is raised a moment later.
            g.failure_to_open = failure
            return None

    def _open(self, request: Request) -> PlayerSession:
        sent = {name: sid for name, sid in request.cookies.items() if _SESSION_ID.fullmatch(sid)}
        for name in filter(sent.__contains__, COOKIE_NAMES):
            if stored := self._retrieve_session_data(self._get_store_id(sent[name])):
                notes = parts.loads(stored.notes) if stored.notes else {}
                data = notes | parts.loads(stored.session) | {"player": stored.player}
                return PlayerSession(name, sent[name], data, stored)
        free = (name for name in COOKIE_NAMES if name not in sent or browsers.find(sent[name]))
        return PlayerSession(next(free, COOKIE_NAMES[-1]), self._generate_sid(self.sid_length))

    def save_session(self, app: Flask, session: PlayerSession, response: Response) -> None:
        if response.status_code < 400 and self.should_set_storage(app, session):
            super().save_session(app, session, response)
        if response.status_code == 303 and not session.is_given_up:
            request.environ[_JUST_SAVED] = session

    def regenerate(self, session: PlayerSession) -> None:
        super().regenerate(session)
        session.stored = None

    def adopt(self, session: PlayerSession, sid: str) -> None:
        """Give this browser the cookie of a stored session, in place of the one that it came with."""
        session.sid, session.modified, g.adopted = sid, False, True
        browsers.outlast_tunnels(sid)

    def should_set_storage(self, app: Flask, session: PlayerSession) -> bool:
        # Flask-Session sets the cookie only when this is true.
        return session.modified or _renews_cookie()

    def should_set_cookie(self, app: Flask, session: PlayerSession) -> bool:
        return _renews_cookie() or session.new

    def get_expiration_time(self, app: Flask, session: PlayerSession) -> int:
        return _expiry()

    def get_cookie_name(self, app: Flask) -> str:
        return getattr(flask.session, "cookie", COOKIE_NAMES[0])

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def _get_store_id(self, sid: str) -> str:
        return hashed(sid)

    def _retrieve_session_data(self, store_id: str) -> StoredSession | None:
        return players.of_browser(store_id, lock=request.method == "POST")

    def _upsert_session(self, session_lifetime: timedelta, session: PlayerSession, store_id: str) -> None:
        if request.method == "POST" and session.stored and session.stored.expires_at < _expiry():
            players.keep_until(session.stored.player, _expiry() + SPARE_SECONDS)
        if session.modified:
            session.store()
        transaction.commit()  # here too, since Flask's `session_transaction` saves outside any request

    def _delete_session(self, store_id: str) -> None:
        browsers.sign_out(current().browser)


def _renews_cookie() -> bool:
    return request.method == "POST" or "adopted" in g


def _expiry() -> int:
    return clock.in_days(PLAYER_DAYS if _renews_cookie() else VISITOR_DAYS)


def _raise_failure_to_open() -> None:
    if "failure_to_open" in g:
        raise g.failure_to_open
