"""Deleting what has expired, a little at a time after ordinary requests, so that no cron job is needed."""

import time

from flask import Flask, Response
from sqlalchemy import Connection, Engine, Table, delete, select, tuple_

from app import holding
from app.store import clock
from app.store.database.engine import UNAVAILABLE
from app.store.database.schema import answered_forms, challenges, duels, handovers, players, rooms

INTERVAL_SECONDS = 60
# The most rows of a table that one sweep deletes, so that it never keeps the write lock for long.
BATCH = 100


def init_app(app: Flask, engine: Engine) -> None:
    due = 0.0

    def sweep_now() -> None:
        nonlocal due
        try:
            with engine.begin() as connection:
                if sweep(connection):
                    due = time.monotonic() + 1
        except UNAVAILABLE as error:
            app.logger.warning("The sweep was put off: %s", type(error).__name__)

    @app.after_request
    def sweep_when_due(response: Response) -> Response:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + INTERVAL_SECONDS
            if call := holding.this_call():
                call.afterwards = sweep_now
            else:
                response.call_on_close(sweep_now)
        return response


def sweep(connection: Connection) -> bool:
    """Delete one batch, and say whether more may be waiting."""
    # One room takes thousands of rows with it, and one challenge hundreds.
    batches = {
        players: BATCH,
        answered_forms: 10 * BATCH,
        handovers: BATCH,
        duels: BATCH,
        rooms: 1,
        challenges: 1,
    }
    are_full = [_delete_expired(connection, table, most) == most for table, most in batches.items()]
    return any(are_full)


def _delete_expired(connection: Connection, table: Table, most: int) -> int:
    expired = select(*table.primary_key).where(table.c.expires_at <= clock.now())
    batch = expired.limit(most).with_for_update(skip_locked=True)
    return connection.execute(delete(table).where(tuple_(*table.primary_key).in_(batch))).rowcount
