"""A request's connection to the database, and its transaction.

A POST is one transaction, begun with the write lock, whether or not it has a session. No other request may
change a game, and its reads take no lock. It is committed before the answer leaves, unless that is an error.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from typing import Any

from flask import Flask, Response, current_app, g, has_request_context, request, request_finished
from sqlalchemy import Connection, Engine, Executable, Table, exc, select
from sqlalchemy.dialects import postgresql, sqlite

from app import holding
from app.store import clock
from app.store.database.commits import Commits
from app.store.database.engine import BEGIN_SNAPSHOT, BEGIN_WRITING, connect_without_transaction
from app.store.database.schema import site


def init_app(app: Flask, engine: Engine, committed: Commits) -> None:
    app.extensions.update(database=engine, committed=committed, available_since=clock.milliseconds())
    request_finished.connect(_end, app)
    app.teardown_appcontext(lambda _error: roll_back())


def db() -> Connection:
    """The request's connection. A POST takes the write lock here, before its first statement."""
    connection: Connection | None = g.get("connection")
    if connection is None:
        if (call := holding.this_call()) and call.is_late:
            raise exc.TimeoutError("a request stood in line for too long")
        connection = g.connection = connect_without_transaction(current_app.extensions["database"])
        if _is_writing():
            _take_write_lock(connection)
    return connection


def execute_for_each(statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
    """One trip to the database, however many rows there are. SQLAlchemy would take none to mean one."""
    if rows:
        db().execute(statement, rows)


def insert_or_update(table: Table, key: Mapping[str, object], columns: Mapping[str, object]) -> None:
    """In one statement, so that two requests at once cannot both insert."""
    insert = sqlite.insert if db().dialect.name == "sqlite" else postgresql.insert
    db().execute(
        insert(table).values({**key, **columns}).on_conflict_do_update(index_elements=list(key), set_=columns)
    )


@contextmanager
def in_one_trip() -> Iterator[None]:
    """Send the block's writes to PostgreSQL together, in psycopg's pipeline. It must read no answer."""
    driver: Any = db().connection.driver_connection
    try:
        with driver.pipeline() if db().dialect.name == "postgresql" else nullcontext():
            yield
    except driver.OperationalError as error:  # it came at the block's end, where SQLAlchemy cannot see it
        raise exc.OperationalError(None, None, error) from error


def commit(*, is_news: bool = True) -> None:
    """Commit and, unless no poll could care, have the machine's held polls looked at."""
    if (connection := g.get("connection")) is not None:
        try:
            connection.commit()
        finally:
            roll_back()
        if is_news and _is_writing():
            current_app.extensions["committed"].note()


def roll_back() -> None:
    """Undo whatever is not committed, and give the connection back."""
    if (connection := g.pop("connection", None)) is not None:
        with closing(connection), suppress(exc.DBAPIError):  # a lost connection has nothing left to undo
            connection.rollback()  # after a commit that failed, closing alone would leave the lock held


@contextmanager
def unlocked() -> Iterator[None]:
    """A part of a POST that computes or waits, and keeps no other request waiting meanwhile.

    What was written before it is committed. Inside it, `db()` only reads, as in a GET. After it, `db()` locks
    anew: read again whatever must still be true. The session is saved only if nobody else has changed it.
    """
    commit()
    g.unlocked = True
    try:
        yield
    finally:
        del g.unlocked
        roll_back()


def always_lock_first(lock: Executable, values: Mapping[str, object]) -> None:
    """Have this lock taken again after `unlocked()`, before any other, so that locks keep their order."""
    g.first_lock = lock, values


@contextmanager
def snapshot() -> Iterator[None]:
    """A part of a GET that reads several tables, all as they were at one instant. It takes no lock."""
    connection = db()
    connection.exec_driver_sql(BEGIN_SNAPSHOT[connection.dialect.name])
    try:
        yield
    finally:
        # Saving the session from inside an old snapshot would fail.
        connection.rollback()


def available_since() -> int:
    """When this worker started, or last had to turn a request away, in milliseconds."""
    since: int = current_app.extensions["available_since"]
    return since


def note_unavailable() -> None:
    current_app.extensions["available_since"] = clock.milliseconds()


def ping() -> None:
    db().execute(select(site.c.name)).all()


def _end(_app: Flask, response: Response) -> None:
    if response.status_code < 400:
        commit()
    roll_back()


def _take_write_lock(connection: Connection) -> None:
    try:
        connection.exec_driver_sql(BEGIN_WRITING[connection.dialect.name])
        if first := g.get("first_lock"):
            connection.execute(*first)
    except BaseException:
        roll_back()  # or the next `db()` would hand out a connection that holds no lock
        raise


def _is_writing() -> bool:
    return (not has_request_context() or request.method == "POST") and "unlocked" not in g
