"""A Flask-Session backend that commits the session and the view's other writes together.

The stock backends save after the fact, so of two requests at once the slower erases the other. Here a POST
holds its session's row from start to finish, and a GET saves only if nobody has changed the row meanwhile.
A cookie names a browser, and several browsers may share one session.
"""

import re
from datetime import timedelta
from typing import Any, NotRequired, TypedDict, cast

import flask
import msgspec
from flask import Flask, Request, Response, abort, current_app, g, request
from flask_session.base import ServerSideSession, ServerSideSessionInterface
from sqlalchemy import bindparam, insert, select, update
from werkzeug.exceptions import HTTPException

from app.config import MAX_BODY_BYTES
from app.game.solo import Solo
from app.store import clock
from app.store.database import schema, transaction
from app.store.database.documents import Document
from app.store.database.engine import UNAVAILABLE
from app.store.database.schema import sessions
from app.store.database.transaction import db
from app.store.players import browsers
from app.store.players.browsers import Browser

PLAYER_DAYS = 400  # browsers keep no cookie for longer
VISITOR_DAYS = 2
# How much longer a row lasts than its cookie, so that it is renewed once an hour and not at every throw.
SPARE_SECONDS = 60 * 60
SESSIONLESS_PATHS = ("/healthz", "/live/", "/b/", "/static/", "/favicon.ico")
# The names that the cookie may have. Cookies ignore the port, so copies of the site on one host name share
# them, and each takes the first free name.
COOKIE_NAMES = ("rps_session", *(f"rps_session_{number}" for number in range(2, 17)))
_SESSION_ID = re.compile(r"[\w-]{43}", re.ASCII)
# The key under which a POST's environment hands its session to the page that is drawn in answer.
_JUST_SAVED = "rps.session"


class SessionData(TypedDict):
    player: str
    solo: Solo
    nickname: NotRequired[str]
    language: NotRequired[str]
    has_duels: NotRequired[bool]
    has_groups: NotRequired[bool]
    start_settings: NotRequired[dict[str, dict[str, str]]]
    csrf_token: NotRequired[str]
    _flashes: NotRequired[list[tuple[str, str]]]


_DOCUMENT = Document(SessionData)

_this_session = sessions.c.id == bindparam("session_id")
_unexpired = sessions.c.expires_at > bindparam("now")
_READ = (
    select(sessions.c.id, sessions.c.data, sessions.c.version, sessions.c.expires_at)
    .join(schema.browsers)
    .where(schema.browsers.c.id == bindparam("browser_id"), _unexpired)
)
_LOCK = _READ.with_for_update(of=[sessions, schema.browsers], key_share=True)
_RENEW = update(sessions).where(_this_session, _unexpired)
_SAVE = (
    update(sessions)
    .where(_this_session, sessions.c.version == bindparam("loaded"))
    .values(data=bindparam("changed"), version=sessions.c.version + 1)
)
_CREATE = insert(sessions)


class VersionedSession(ServerSideSession):  # type: ignore[misc]
    """A session with its cookie's name, and its row's id, version and expiry. A new one has no row."""

    def __init__(
        self, cookie: str, sid: str, data: Any = None, row_id: str = "", version: int = 0, expires_at: int = 0
    ) -> None:
        super().__init__(data, sid=sid)
        self.cookie, self.row_id, self.version, self.expires_at = cookie, row_id, version, expires_at
        self.is_given_up = False  # its browser has just become another player

    @property
    def is_stored(self) -> bool:
        return bool(self.row_id)

    @property
    def browser(self) -> Browser:
        return Browser(self.sid, self.row_id)

    @property
    def has_sent_a_form(self) -> bool:
        return self.expires_at > clock.in_days(VISITOR_DAYS)


def current() -> VersionedSession:
    return cast(VersionedSession, flask.session)


def cookie_was_sent() -> bool:
    return any(name in request.cookies for name in COOKIE_NAMES)


def data_of(session_id: str) -> SessionData:
    return _DOCUMENT.loads(
        db().execute(select(sessions.c.data).where(sessions.c.id == session_id)).scalar_one()
    )


def nickname_of(player: str) -> str | None:
    data = db().scalar(select(sessions.c.data).where(sessions.c.player == player))
    return _DOCUMENT.loads(data).get("nickname") if data else None


class TransactionalSessions(ServerSideSessionInterface):  # type: ignore[misc]
    def __init__(self, app: Flask) -> None:
        super().__init__(app, permanent=False)
        app.config.update(
            SESSION_COOKIE_NAME=COOKIE_NAMES[0],
            SESSION_COOKIE_SAMESITE="Lax",
            SESSION_REFRESH_EACH_REQUEST=False,
            # Werkzeug cuts a chunked body off at this limit without a word; the spare byte gives it away.
            MAX_CONTENT_LENGTH=MAX_BODY_BYTES + 1,
        )
        app.before_request(_raise_failure_to_open)

    def open_session(self, app: Flask, request: Request) -> VersionedSession | None:
        if saved := request.environ.get(_JUST_SAVED):
            return VersionedSession(
                saved.cookie, saved.sid, saved, saved.row_id, saved.version, saved.expires_at
            )
        try:
            # The body comes before the lock, or one slow phone would stall everyone on SQLite.
            if request.method == "POST":
                _read_form(request)
            return None if request.path.startswith(SESSIONLESS_PATHS) else self._open(request)
        except (HTTPException, *UNAVAILABLE) as failure:
            # Flask's error handlers do not cover opening the session, so this is raised a moment later.
            g.failure_to_open = failure
            return None

    def _open(self, request: Request) -> VersionedSession:
        sent = {name: sid for name, sid in request.cookies.items() if _SESSION_ID.fullmatch(sid)}
        for name in filter(sent.__contains__, COOKIE_NAMES):
            if stored := self._retrieve_session_data(self._get_store_id(sent[name])):
                return VersionedSession(name, sent[name], *stored)
        free = (name for name in COOKIE_NAMES if name not in sent or browsers.find(sent[name]))
        return VersionedSession(next(free, COOKIE_NAMES[-1]), self._generate_sid(self.sid_length))

    def save_session(self, app: Flask, session: VersionedSession, response: Response) -> None:
        if response.status_code >= 400:
            transaction.roll_back()
            return
        if self.should_set_storage(app, session):
            super().save_session(app, session, response)
        transaction.commit()
        if response.status_code == 303 and not session.is_given_up:
            request.environ[_JUST_SAVED] = session

    def regenerate(self, session: VersionedSession) -> None:
        super().regenerate(session)
        session.row_id = ""

    def adopt(self, session: VersionedSession, sid: str) -> None:
        """Give this browser the cookie of a stored session, in place of the one that it came with."""
        session.sid, session.modified, g.adopted = sid, False, True

    def should_set_storage(self, app: Flask, session: VersionedSession) -> bool:
        # Flask-Session sets the cookie only when this is true.
        return session.modified or _renews_cookie()

    def should_set_cookie(self, app: Flask, session: VersionedSession) -> bool:
        return _renews_cookie() or session.new

    def get_expiration_time(self, app: Flask, session: VersionedSession) -> int:
        return _expiry()

    def get_cookie_name(self, app: Flask) -> str:
        return getattr(flask.session, "cookie", COOKIE_NAMES[0])

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def _get_store_id(self, sid: str) -> str:
        return browsers.hashed(sid)

    def _retrieve_session_data(self, store_id: str) -> tuple[SessionData, str, int, int] | None:
        values = {"browser_id": store_id, "now": clock.now()}
        row = db().execute(_LOCK if request.method == "POST" else _READ, values).first()
        if row is None:
            return None
        transaction.always_lock_first(_LOCK, values)
        row_id, data, version, expires_at = row
        try:
            return _DOCUMENT.loads(data), row_id, version, expires_at
        except msgspec.DecodeError:
            current_app.logger.warning("A damaged session was replaced by a fresh one")
            return None

    def _upsert_session(self, session_lifetime: timedelta, session: VersionedSession, store_id: str) -> None:
        if request.method == "POST" and session.is_stored and session.expires_at < _expiry():
            renewed = _expiry() + SPARE_SECONDS
            db().execute(_RENEW, {"session_id": session.row_id, "now": clock.now(), "expires_at": renewed})
        if session.modified:
            self._store(session, store_id)
        transaction.commit()  # nobody need wait while the cookie is written

    def _store(self, session: VersionedSession, store_id: str) -> None:
        contents: Any = dict(session)
        data = _DOCUMENT.dumps(contents)
        if session.is_stored:
            values = {"session_id": session.row_id, "loaded": session.version, "changed": data}
            session.version += db().execute(_SAVE, values).rowcount
        else:
            row = {"id": store_id, "player": session["player"], "data": data, "version": 0}
            db().execute(_CREATE, row | {"expires_at": _expiry()})
            session.row_id, session.version, session.new = store_id, 0, True
            browsers.add_first(session.browser)

    def _delete_session(self, store_id: str) -> None:
        browsers.sign_out(current().browser)


def _read_form(request: Request) -> None:
    if len(request.get_data()) > MAX_BODY_BYTES:
        abort(413)
    request.form.get("")  # parses it


def _renews_cookie() -> bool:
    return request.method == "POST" or "adopted" in g


def _expiry() -> int:
    return clock.in_days(PLAYER_DAYS if _renews_cookie() else VISITOR_DAYS)


def _raise_failure_to_open() -> None:
    if "failure_to_open" in g:
        raise g.failure_to_open
