"""One connection and one transaction per request."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask, current_app, g
from sqlalchemy import Connection, Engine, select

from app.store.tables import site
from app.store.turnstile import Turnstile


def init_app(app: Flask, engine: Engine) -> None:
    app.extensions["database"] = engine
    app.extensions["turnstile"] = Turnstile()
    app.teardown_appcontext(_finish)


def db() -> Connection:
    connection: Connection | None = g.get("connection")
    if connection is None:
        g.has_turn = g.get("has_turn") or current_app.extensions["turnstile"].enter()
        connection = g.connection = current_app.extensions["database"].connect()
    return connection


def commit() -> None:
    if (connection := g.pop("connection", None)) is not None:
        with connection:
            try:
                connection.commit()
            finally:
                # After a failed commit, closing alone would return the refused writes to the pool.
                connection.rollback()


def roll_back() -> None:
    if (connection := g.pop("connection", None)) is not None:
        connection.close()


@contextmanager
def snapshot() -> Iterator[None]:
    """For a GET that reads several tables: all as they were at one instant, still with no lock."""
    connection = db()
    connection.rollback()
    on_sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN" if on_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        # Saving the session from inside an old snapshot would fail.
        connection.rollback()


def ping() -> None:
    db().execute(select(site.c.name)).all()


def _finish(_error: BaseException | None) -> None:
    try:
        roll_back()
    finally:
        if g.pop("has_turn", False):
            current_app.extensions["turnstile"].leave()
