"""Deleting what has expired, a little at a time after ordinary requests, so that no cron job is needed."""

import time
from collections.abc import Sequence

from flask import Flask, Response
from sqlalchemy import Connection, Engine, Table, delete, exists, select, tuple_

from app import holding
from app.store import clock
from app.store.database.engine import UNAVAILABLE
from app.store.database.schema import answered_forms, challenges, duels, handovers, players, rooms
from app.store.database.schema import challenge_entries as entries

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
    deleted = {table: _delete_expired(connection, table, most) for table, most in batches.items()}
    if deleted[players]:
        _leave_boards(connection, deleted[players])
    return any(len(deleted[table]) == most for table, most in batches.items())


def _delete_expired(connection: Connection, table: Table, most: int) -> Sequence[object]:
    """Gives the first column of each deleted row's key."""
    expired = select(*table.primary_key).where(table.c.expires_at <= clock.now())
    batch = expired.limit(most).with_for_update(skip_locked=True)
    deleting = delete(table).where(tuple_(*table.primary_key).in_(batch))
    return connection.scalars(deleting.returning(*table.primary_key)).all()


def _leave_boards(connection: Connection, expired_players: Sequence[object]) -> None:
    """Their other entries expire with the challenge, but a friends' board may last for ever."""
    on_a_board = exists().where(challenges.c.code == entries.c.code, challenges.c.is_daily)
    connection.execute(delete(entries).where(entries.c.player.in_(expired_players), on_a_board))
