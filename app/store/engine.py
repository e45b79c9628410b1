"""Connecting to either database."""

import sqlite3
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Engine, create_engine, event, exc

from app.config import THREADS
from app.errors import StartupError

if TYPE_CHECKING:
    import psycopg

BUSY_SECONDS = 5
# What a busy, full, stopped or unreachable database raises, as opposed to a fault in our SQL.
UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)


def prepare_data_dir(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise StartupError(
            f"Cannot write to {folder} ({error.strerror}): set DATA_DIR to a folder that you can write to."
        ) from None


def build_engine(url: URL) -> Engine:
    on_sqlite = url.get_backend_name() == "sqlite"
    engine = create_engine(
        url,
        connect_args={"timeout": BUSY_SECONDS} if on_sqlite else {"connect_timeout": 5},
        pool_size=THREADS,
        max_overflow=0,
        pool_timeout=BUSY_SECONDS,
        pool_use_lifo=True,
        pool_pre_ping=not on_sqlite,
        hide_parameters=True,  # they hold nicknames, and errors are logged
    )
    event.listen(engine, "connect", _tune_sqlite if on_sqlite else _tune_postgresql)
    if on_sqlite:
        event.listen(engine, "do_execute", _execute_when_free)
    return engine


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # With WAL, NORMAL survives a crash of the process; only a power cut can cost the last moments.
    connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA busy_timeout = 0")


def _execute_when_free(cursor: sqlite3.Cursor, statement: str, parameters: Any, _context: object) -> bool:
    """In place of SQLite's busy timeout, whose sleeps soon outlast another worker's whole throw."""
    start = time.monotonic()
    while True:
        try:
            cursor.execute(statement, parameters)
        except sqlite3.OperationalError as error:
            waited = time.monotonic() - start
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or waited > BUSY_SECONDS:
                raise
            time.sleep(max(0.0002, waited / 20))
        else:
            return True


def _tune_postgresql(connection: "psycopg.Connection", _record: object) -> None:
    # The second limit frees the locks of a machine that vanished in mid-request.
    connection.execute("SELECT set_config('lock_timeout', %s, false)", [f"{BUSY_SECONDS}s"])
    connection.execute("SET idle_in_transaction_session_timeout = '60s'")
    connection.commit()
