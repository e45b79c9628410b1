"""A request's place at the database: its ticket at the turnstile, its connection and its transaction.

A POST is one transaction, begun with the write lock, whether or not it has a session. No other request may
change a game, and its reads take no lock. The session backend commits, or rolls back, at the end.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from threading import Event

from flask import Flask, current_app, g, has_request_context, request
from sqlalchemy import Connection, Engine, select
from sqlalchemy.exc import DBAPIError

from app.store import precompiled
from app.store.engine import BEGIN_SNAPSHOT, BEGIN_WRITING, connect_without_transaction
from app.store.schema import site
from app.store.turnstile import Turnstile

# How long a request has the database to itself. SQLite works in our own process, where a second request
# only slows the first. PostgreSQL is waited for.
HEAD_START_SECONDS = {"sqlite": 0.25, "postgresql": 0.0}
# How long a request stands in line. A hosted PostgreSQL that was asleep holds the line up for 10 s or so.
PATIENCE_SECONDS = {"sqlite": 10, "postgresql": 15}


def init_app(app: Flask, engine: Engine, connections: int, committed: Event) -> None:
    turnstile = Turnstile(connections, HEAD_START_SECONDS[engine.name], PATIENCE_SECONDS[engine.name])
    app.extensions.update(database=engine, turnstile=turnstile, committed=committed)
    app.teardown_appcontext(lambda _error: _leave())


def db() -> Connection:
    """The request's connection. A POST takes the write lock here, before its first statement."""
    connection: Connection | None = g.get("connection")
    if connection is None:
        pass_turnstile()
        connection = g.connection = connect_without_transaction(current_app.extensions["database"])
        if _is_writing():
            _take_write_lock(connection)
    return connection


def commit() -> None:
    if (connection := g.get("connection")) is not None:
        try:
            connection.commit()
        finally:
            roll_back()
        if _is_writing():
            current_app.extensions["committed"].set()


def roll_back() -> None:
    """Undo whatever is not committed, and give the connection back."""
    if (connection := g.pop("connection", None)) is not None:
        with closing(connection), suppress(DBAPIError):  # a lost connection has nothing left to undo
            connection.rollback()  # after a commit that failed, closing alone would leave the lock held


@contextmanager
def unlocked() -> Iterator[None]:
    """A part of a POST that computes or waits, and keeps no other request waiting meanwhile.

    What was written before it is committed. Inside it, `db()` only reads, as in a GET. After it, `db()` locks
    anew: read again whatever must still be true. The session is saved only if nobody else has changed it.
    """
    commit()
    _leave()
    g.unlocked = True
    try:
        yield
    finally:
        del g.unlocked
        _leave()


def always_lock_first(lock: precompiled.Write) -> None:
    """Have this lock taken again after `unlocked()`, before any other, so that locks keep their order."""
    g.first_lock = lock


@contextmanager
def snapshot() -> Iterator[None]:
    """A part of a GET that reads several tables, all as they were at one instant. It takes no lock."""
    connection = db()
    precompiled.execute(connection, BEGIN_SNAPSHOT[connection.dialect.name], {})
    try:
        yield
    finally:
        # Saving the session from inside an old snapshot would fail.
        connection.rollback()


def pass_turnstile(lead: float = 0.0) -> None:
    """Wait to be let at the database, and stay inside until the request ends. A `lead` below 0 gives way."""
    if "ticket" not in g:
        g.ticket = current_app.extensions["turnstile"].enter(lead)


def ping() -> None:
    db().execute(select(site.c.name)).all()


def _take_write_lock(connection: Connection) -> None:
    try:
        precompiled.execute(connection, BEGIN_WRITING[connection.dialect.name], {})
        if first := g.get("first_lock"):
            precompiled.execute(connection, *first)
    except BaseException:
        roll_back()  # or the next `db()` would hand out a connection that holds no lock
        raise


def _is_writing() -> bool:
    return (not has_request_context() or request.method == "POST") and "unlocked" not in g


def _leave() -> None:
    try:
        roll_back()
    finally:
        if (ticket := g.pop("ticket", None)) is not None:
            current_app.extensions["turnstile"].leave(ticket)
