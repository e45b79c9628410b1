"""One turn, one connection and one transaction per request."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from flask import Flask, current_app, g, has_request_context, request
from sqlalchemy import Connection, Engine, select

from app.store.engine import connect_to_read
from app.store.tables import site
from app.store.turnstile import Turnstile

# SQLite works in our own process, where a second request only slows the first. PostgreSQL is waited for.
HEAD_START_SECONDS = {"sqlite": 0.25, "postgresql": 0.0}
PATIENCE_SECONDS = 10


def init_app(app: Flask, engine: Engine, connections: int, committed: Event) -> None:
    turnstile = Turnstile(connections, HEAD_START_SECONDS[engine.dialect.name], PATIENCE_SECONDS)
    app.extensions.update(database=engine, turnstile=turnstile, committed=committed)
    app.teardown_appcontext(_finish)


def take_turn() -> None:
    """Held until the request ends."""
    if "ticket" not in g:
        g.ticket = current_app.extensions["turnstile"].enter()


def db() -> Connection:
    connection: Connection | None = g.get("connection")
    if connection is None:
        take_turn()
        engine: Engine = current_app.extensions["database"]
        connection = g.connection = connect_to_read(engine) if _is_reading() else engine.connect()
    return connection


def commit() -> None:
    if (connection := g.pop("connection", None)) is not None:
        with connection:
            try:
                connection.commit()
            except BaseException:
                connection.rollback()  # closing alone would return the refused writes to the pool
                raise
        if not _is_reading():
            current_app.extensions["committed"].set()


def roll_back() -> None:
    if (connection := g.pop("connection", None)) is not None:
        connection.close()


@contextmanager
def snapshot() -> Iterator[None]:
    """For a GET that reads several tables: all as they were at one instant, still with no lock."""
    connection = db()
    on_sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN" if on_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        # Saving the session from inside an old snapshot would fail.
        connection.rollback()


def ping() -> None:
    db().execute(select(site.c.name)).all()


def _is_reading() -> bool:
    return has_request_context() and request.method != "POST"


def _finish(_error: BaseException | None) -> None:
    try:
        roll_back()
    finally:
        if (ticket := g.pop("ticket", None)) is not None:
            current_app.extensions["turnstile"].leave(ticket)
