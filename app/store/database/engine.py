"""Connecting to either database."""

import sqlite3
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc

from app.errors import StartupError

if TYPE_CHECKING:
    import psycopg

BUSY_SECONDS = 5
# How long connecting to PostgreSQL may take. A hosted one that was asleep needs 10 s or so.
WAKING_SECONDS = 20
# What a busy, full, stopped or unreachable database raises, as opposed to a fault in our SQL.
UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)

_POSTGRESQL_NEEDS = {
    "autocommit": True,  # `_begin` opens the transactions
    "client_encoding": "utf8",
    # Behind PgBouncer, each transaction may get another connection, so nothing is prepared.
    "prepare_threshold": None,
}
# DATABASE_URL may give others.
_POSTGRESQL_DEFAULTS = {
    "connect_timeout": str(WAKING_SECONDS),
    # An idle connection stays known to firewalls, and one whose server has vanished is given up.
    "keepalives_idle": "30",
    "tcp_user_timeout": "15000",
}
# Set for each transaction, since PgBouncer may give each another connection.
_TIMEOUTS = (
    f"SET LOCAL lock_timeout = '{BUSY_SECONDS}s'; "
    # This frees the locks of a machine that vanished in mid-request.
    "SET LOCAL idle_in_transaction_session_timeout = '60s'"
)
BEGIN_WRITING = {
    "sqlite": "BEGIN IMMEDIATE",  # its one write lock
    # The row locks rely on this level, whatever the server's default.
    "postgresql": f"BEGIN ISOLATION LEVEL READ COMMITTED; {_TIMEOUTS}",
}
BEGIN_SNAPSHOT = {
    "sqlite": "BEGIN",
    "postgresql": f"BEGIN ISOLATION LEVEL REPEATABLE READ; {_TIMEOUTS}",
}


def prepare_data_dir(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise StartupError(
            f"Cannot write to {folder} ({error.strerror}): "
            "let this user write there, or set DATA_DIR to a folder that lasts (in a container, a volume)."
        ) from None


def build_engine(url: URL, connections: int) -> Engine:
    on_sqlite = url.get_backend_name() == "sqlite"
    engine = create_engine(
        url if on_sqlite else url.set(query={**_POSTGRESQL_DEFAULTS, **url.query}),
        connect_args={"timeout": BUSY_SECONDS} if on_sqlite else _POSTGRESQL_NEEDS,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=BUSY_SECONDS if on_sqlite else WAKING_SECONDS,
        pool_use_lifo=True,
        hide_parameters=True,  # they hold nicknames, and errors are logged
    )
    if on_sqlite:
        event.listen(engine, "connect", _tune_sqlite)
        event.listen(engine, "do_execute", _execute_when_free)
    else:
        event.listen(engine, "connect", _tune_postgresql)
        event.listen(engine, "checkout", _refuse_if_closed)
        event.listen(engine, "begin", _begin)
    return engine


def connect_without_transaction(engine: Engine) -> Connection:
    """A connection whose reads each stand alone until it is sent a BEGIN, which is a round trip saved."""
    connection = engine.connect()
    return connection if engine.name == "sqlite" else connection.execution_options(begun_by_hand=True)


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # With WAL, NORMAL survives a crash of the process; only a power cut can cost the last moments.
    connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA busy_timeout = 0")


def _execute_when_free(cursor: sqlite3.Cursor, statement: str, parameters: Any, _context: object) -> bool:
    """Wait for SQLite's lock in short steps. Its own busy timeout soon sleeps through a whole throw."""
    start = time.monotonic()
    while True:
        try:
            cursor.execute(statement, parameters)
        except sqlite3.OperationalError as error:
            waited = time.monotonic() - start
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or waited > BUSY_SECONDS:
                raise
            # Kept short, or whoever has waited longest would be the least likely to get the lock.
            time.sleep(min(0.0002 + waited / 10, 0.004))
        else:
            return True


def _tune_postgresql(connection: "psycopg.Connection", _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{BUSY_SECONDS}s'")  # for reads outside a transaction


def _begin(connection: Connection) -> None:
    if not connection.get_execution_options().get("begun_by_hand"):
        connection.exec_driver_sql(BEGIN_WRITING["postgresql"])


def _refuse_if_closed(connection: "psycopg.Connection", _record: object, _proxy: object) -> None:
    """Notice a server that has hung up. It takes the place of a ping, which costs a round trip."""
    try:
        connection.pgconn.consume_input()  # its last words
        connection.pgconn.consume_input()  # the end of the stream
    except connection.OperationalError as error:
        raise exc.DisconnectionError from error
