"""Deleting what has expired, a little at a time after ordinary requests, so that no cron job is needed."""

import time
from typing import Any

from flask import Flask, Response
from sqlalchemy import Column, Connection, Engine, delete, select

from app import holding
from app.store import clock
from app.store.database.engine import UNAVAILABLE
from app.store.database.schema import (
    bots,
    challenges,
    dailies,
    duels,
    history,
    learners,
    practices,
    programs,
    rooms,
    sessions,
)

INTERVAL_SECONDS = 60
# The most sessions or duels that one sweep deletes, so that it never keeps the write lock for long.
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
    players = _delete_expired(connection, sessions.c.id, sessions.c.player, BATCH)
    for table in (history, learners, bots, practices, programs, dailies):
        connection.execute(delete(table).where(table.c.player.in_(players)))
    old_duels = _delete_expired(connection, duels.c.code, duels.c.code, BATCH)
    # One room takes thousands of rows with it, and one challenge hundreds.
    old_rooms = _delete_expired(connection, rooms.c.id, rooms.c.id, 1)
    old_challenges = _delete_expired(connection, challenges.c.code, challenges.c.code, 1)
    return BATCH in (len(players), len(old_duels)) or bool(old_rooms or old_challenges)


def _delete_expired(connection: Connection, key: Column[Any], wanted: Column[Any], most: int) -> list[str]:
    table = key.table
    batch = select(key).where(table.c.expires_at <= clock.now()).limit(most).with_for_update(skip_locked=True)
    return list(connection.scalars(delete(table).where(key.in_(batch)).returning(wanted)))
