"""A short cut for the few statements that every throw runs. Any other code calls `db().execute`.

SQLAlchemy compiles each of them once, and they then go to the driver's own cursor, in the same transaction.
That spares SQLite most of a statement's cost, and lets a throw's writes reach PostgreSQL in one round trip.
Whatever needs more than SQL and its values is executed as usual: a column's default, a list for `IN`, `echo`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from sqlalchemy import Connection, Dialect, Select, TextClause, exc
from sqlalchemy.sql.dml import UpdateBase

from app.store.engine import execute_when_free

Statement = Select[*tuple[Any, ...]] | UpdateBase | TextClause
Values = Mapping[str, Any]
Converter = Callable[[Any], Any]


class Write(NamedTuple):
    """A statement whose answer is not needed, with its values."""

    statement: Statement
    values: Values


def execute(connection: Connection, statement: Statement, values: Values) -> Sequence[Sequence[Any]]:
    """The statement's rows. It should be a constant, since it is remembered by its identity."""
    compiled = _compile(statement, connection.dialect, tuple(values), bool(connection.engine.echo))
    if compiled is None:
        result = connection.execute(statement, values)
        return result.all() if result.returns_rows else []
    try:
        cursor = _send(connection, compiled, values)
        return [compiled.read(row) for row in cursor] if compiled.has_columns or cursor.description else []
    except connection.dialect.loaded_dbapi.Error as error:
        _raise_as_sqlalchemy_would(connection, error)


def write(connection: Connection, writes: Sequence[Write]) -> None:
    """Execute these in order, and raise any one's error before returning."""
    dialect, echo = connection.dialect, bool(connection.engine.echo)
    compiled = [_compile(statement, dialect, tuple(values), echo) for statement, values in writes]
    if dialect.name == "sqlite" or None in compiled:
        for each in writes:
            execute(connection, *each)
        return
    try:
        with _driver(connection).pipeline():
            for statement, (_, values) in zip(filter(None, compiled), writes, strict=True):
                _send(connection, statement, values)
    except dialect.loaded_dbapi.Error as error:
        _raise_as_sqlalchemy_would(connection, error)


@dataclass(frozen=True, slots=True)
class _Compiled:
    sql: str
    has_columns: bool
    constants: Values
    writers: list[tuple[str, Converter]]
    readers: list[tuple[int, Converter]]

    def bind(self, values: Values) -> Values:
        bound = {**self.constants, **values}
        for name, write in self.writers:
            bound[name] = write(bound[name])
        return bound

    def read(self, row: Sequence[Any]) -> Sequence[Any]:
        converted = list(row)
        for place, read in self.readers:
            converted[place] = read(converted[place])
        return converted


@lru_cache(maxsize=100)
def _compile(statement: Statement, dialect: Dialect, names: tuple[str, ...], echo: bool) -> _Compiled | None:
    compiled: Any = statement.compile(dialect=dialect, column_keys=list(names))
    if echo or compiled.prefetch or compiled.post_compile_params:
        return None
    binds, columns = compiled.bind_names.items(), getattr(statement, "exported_columns", ())
    writers = {name: bind.type.dialect_impl(dialect).bind_processor(dialect) for bind, name in binds}
    readers = [column.type.dialect_impl(dialect).result_processor(dialect, None) for column in columns]
    return _Compiled(
        str(compiled),
        bool(readers),
        compiled.construct_params(dict.fromkeys(names)),
        [(name, write) for name, write in writers.items() if write],
        [(place, read) for place, read in enumerate(readers) if read],
    )


def _driver(connection: Connection) -> Any:
    if not connection.in_transaction():
        connection.begin()  # or its `commit` would find nothing to do
    return connection.connection.driver_connection


def _send(connection: Connection, compiled: _Compiled, values: Values) -> Any:
    cursor = _driver(connection).cursor()
    if connection.dialect.name == "sqlite":
        execute_when_free(cursor, compiled.sql, compiled.bind(values))
    else:
        cursor.execute(compiled.sql, compiled.bind(values))
    return cursor


def _raise_as_sqlalchemy_would(connection: Connection, error: Any) -> NoReturn:
    if connection.dialect.is_disconnect(error, connection.connection, None):
        connection.invalidate(error)
        connection.engine.dispose()  # the others are as likely to be broken
    raise exc.DBAPIError.instance(None, None, error, connection.dialect.loaded_dbapi.Error) from error
