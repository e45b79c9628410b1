"""The express lane, for the few statements that every throw, page and poll runs.

SQLAlchemy compiles each of them once, and they then go straight to the driver. On
PostgreSQL a statement whose answer is not needed waits for the next one, and they make one round trip.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Dialect, Engine, Select, exc
from sqlalchemy.sql.dml import UpdateBase

from app.store.engine import execute_when_free

# It must be a constant, since it is remembered by its identity. A list of texts or numbers fills an `IN`.
Statement = Select[*tuple[Any, ...]] | UpdateBase
Values = Mapping[str, Any]
Row = Sequence[Any]
Converter = Callable[[Any], Any]


class Express:
    """A connection from the pool. On PostgreSQL it opens no transaction until it is told to."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self.on_sqlite = engine, engine.name == "sqlite"
        try:
            self._pooled = engine.raw_connection()
        except engine.dialect.loaded_dbapi.Error as error:
            raise self._as_sqlalchemy_would(error) from error
        self._driver: Any = self._pooled.driver_connection
        self._connection: Connection | None = None
        self._waiting: list[tuple[str, Values]] = []

    def rows(self, statement: Statement, values: Values) -> Sequence[Row]:
        compiled = self._compiled(statement, values)
        return compiled.read(self._run(self._send, compiled.sql, compiled.bind(values)))

    def first(self, statement: Statement, values: Values) -> Row | None:
        rows = self.rows(statement, values)
        return rows[0] if rows else None

    def tell(self, statement: Statement, values: Values) -> None:
        """Inside a transaction only. If it fails, a later call may be the one to raise the error."""
        compiled = self._compiled(statement, values)
        self.tell_sql(compiled.sql, compiled.bind(values))

    def tell_sql(self, sql: str, values: Values | None = None) -> None:
        if self.on_sqlite:
            self._run(self._send, sql, values or {})
        else:
            self._waiting.append((sql, values or {}))

    def connection(self) -> Connection:
        """For any other statement, once those that wait have been sent."""
        if self._waiting:
            self._run(self._send, *self._waiting.pop())
        if self._connection is None:
            self._connection = Connection(self._engine, self._pooled).execution_options(begun_by_hand=True)
        return self._connection

    def commit(self) -> None:
        if self._waiting:
            self._run(self._send, "COMMIT", {})
        else:
            self._run(self._driver.commit)

    def roll_back(self) -> None:
        self._waiting.clear()
        if self._pooled.is_valid:
            self._run(self._driver.rollback)

    def close(self) -> None:
        """Whatever was not committed is rolled back."""
        (self._connection or self._pooled).close()

    def _compiled(self, statement: Statement, values: Values) -> "_Compiled":
        lengths = tuple([(name, len(value)) for name, value in values.items() if type(value) is list])
        return _compile(statement, self._engine.dialect, tuple(values), lengths)

    def _send(self, sql: str, values: Values) -> Any:
        cursor = self._driver.cursor()
        if self.on_sqlite:
            execute_when_free(cursor, sql, values)
            return cursor.fetchall()
        waiting, self._waiting = self._waiting, []
        with self._driver.pipeline() if waiting else nullcontext():
            for earlier in waiting:
                self._driver.execute(*earlier)
            cursor.execute(sql, values)
        return [] if cursor.rownumber is None else cursor.fetchall()

    def _run(self, step: Callable[..., Any], *arguments: object) -> Any:
        try:
            return step(*arguments)
        except self._engine.dialect.loaded_dbapi.Error as error:
            if self._engine.dialect.is_disconnect(error, self._driver, None):
                (self._connection or self._pooled).invalidate(error)
                self._engine.dispose()  # the others are as likely to be broken
            raise self._as_sqlalchemy_would(error) from error

    def _as_sqlalchemy_would(self, error: Exception) -> Exception:
        return exc.DBAPIError.instance(None, None, error, self._engine.dialect.loaded_dbapi.Error)


@dataclass(frozen=True, slots=True)
class _Compiled:
    sql: str
    constants: Values
    lists: list[tuple[str, list[str]]]  # each list's name, and its items' names
    writers: list[tuple[str, Converter]]
    readers: list[tuple[int, Converter]]

    def bind(self, values: Values) -> Values:
        bound = {**self.constants, **values}
        for name, items in self.lists:
            bound.update(zip(items, bound.pop(name), strict=True))
        for name, write in self.writers:
            bound[name] = write(bound[name])
        return bound

    def read(self, rows: list[Row]) -> Sequence[Row]:
        converted = [list(row) for row in rows]
        for place, read in self.readers:
            for row in converted:
                row[place] = read(row[place])
        return converted


@lru_cache(maxsize=400)
def _compile(
    statement: Statement, dialect: Dialect, names: tuple[str, ...], lengths: tuple[tuple[str, int], ...]
) -> _Compiled:
    compiled: Any = statement.compile(dialect=dialect, column_keys=list(names))
    expanded = compiled.construct_expanded_state(dict.fromkeys(names) | {n: [None] * k for n, k in lengths})
    writers = {name: bind.type.bind_processor(dialect) for bind, name in compiled.bind_names.items()}
    readers = [column.type.result_processor(dialect, None) for column in statement.exported_columns]
    return _Compiled(
        expanded.statement,
        expanded.parameters,
        list(expanded.parameter_expansion.items()),
        [(name, write) for name, write in writers.items() if write],
        [(place, read) for place, read in enumerate(readers) if read],
    )
