"""One connection and one transaction per request."""

from flask import Flask, current_app, g
from sqlalchemy import Connection, Engine, select

from app.store.tables import site


def init_app(app: Flask, engine: Engine) -> None:
    app.extensions["database"] = engine
    app.teardown_appcontext(lambda _error: roll_back())


def db() -> Connection:
    connection: Connection | None = g.get("connection")
    if connection is None:
        connection = g.connection = current_app.extensions["database"].connect()
    return connection


def commit() -> None:
    if (connection := g.pop("connection", None)) is not None:
        with connection:
            try:
                connection.commit()
            except Exception:
                # Or it would go back to the pool with the refused writes still pending.
                connection.invalidate()
                raise


def roll_back() -> None:
    if (connection := g.pop("connection", None)) is not None:
        connection.close()


def ping() -> None:
    db().execute(select(site.c.name)).all()
