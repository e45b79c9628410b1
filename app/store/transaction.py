"""One turn, one connection and one transaction per request."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Event

from flask import Flask, current_app, g, has_request_context, request
from sqlalchemy import Connection, Engine, select

from app.store.engine import BEGIN
from app.store.express import Express
from app.store.tables import site
from app.store.turnstile import Turnstile

# SQLite works in our own process, where a second request only slows the first. PostgreSQL is waited for.
HEAD_START_SECONDS = {"sqlite": 0.25, "postgresql": 0.0}
PATIENCE_SECONDS = 10
# A page mostly shows a throw that has already stood in line, and should not do so twice.
READERS_LEAD_SECONDS = 0.25


def init_app(app: Flask, engine: Engine, connections: int, committed: Event) -> None:
    turnstile = Turnstile(connections, HEAD_START_SECONDS[engine.dialect.name], PATIENCE_SECONDS)
    app.extensions.update(database=engine, turnstile=turnstile, committed=committed)
    app.teardown_appcontext(_finish)


def take_turn() -> None:
    """Held until the request ends."""
    if "ticket" not in g:
        g.ticket = current_app.extensions["turnstile"].enter(READERS_LEAD_SECONDS if _is_reading() else 0)


def express() -> Express:
    lane: Express | None = g.get("express")
    if lane is None:
        take_turn()
        lane = g.express = Express(current_app.extensions["database"])
        # SQLite begins by itself at the first write. A GET's statements each stand alone.
        if not (lane.on_sqlite or _is_reading()):
            for sql in BEGIN:
                lane.tell_sql(sql)
    return lane


def db() -> Connection:
    return express().connection()


def commit() -> None:
    if (lane := g.pop("express", None)) is not None:
        with closing(lane):
            lane.commit()
        if not _is_reading():
            current_app.extensions["committed"].set()


def roll_back() -> None:
    if (lane := g.pop("express", None)) is not None:
        lane.close()


@contextmanager
def snapshot() -> Iterator[None]:
    """For a GET that reads several tables: all as they were at one instant, still with no lock."""
    lane = express()
    lane.tell_sql("BEGIN" if lane.on_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        # Saving the session from inside an old snapshot would fail.
        lane.roll_back()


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
