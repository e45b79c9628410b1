"""A short cut for the few statements that every throw runs. Any other code calls `db().execute`.

On SQLite, SQLAlchemy's work around a statement costs several times what the statement does. So it compiles
each of these once, and they then go to the driver's own cursor, in the request's transaction. Whatever needs
more than that is executed as usual: PostgreSQL, `echo`, a column's default and a list for `IN`.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Dialect, Select, TextClause, exc
from sqlalchemy.sql.dml import UpdateBase

from app.store.engine import execute_when_free

Statement = Select[*tuple[Any, ...]] | UpdateBase | TextClause
Values = Mapping[str, Any]
Converter = Callable[[Any], Any]


@dataclass(frozen=True, slots=True)
class _Compiled:
    sql: str
    constants: Values
    writers: list[tuple[str, Converter]]
    readers: list[tuple[int, Converter]]


def execute(connection: Connection, statement: Statement, *each: Values) -> Sequence[Sequence[Any]]:
    """Execute a statement with each set of values, and give its rows. Only a constant is compiled once."""
    if not each:
        return []
    compiled = _compile(statement, connection.dialect, tuple(each[0]))
    if compiled is None or connection.engine.echo:
        result = connection.execute(statement, each)
        return result.all() if result.returns_rows else []
    return [row for values in each for row in _send(connection, compiled, values)]


def _send(connection: Connection, compiled: _Compiled, values: Values) -> list[list[Any]]:
    bound = {**compiled.constants, **values}
    for name, write in compiled.writers:
        bound[name] = write(bound[name])
    if not connection.in_transaction():
        connection.begin()  # or its `commit` would find nothing to do
    cursor: Any = connection.connection.cursor()
    try:
        execute_when_free(cursor, compiled.sql, bound)
        rows = [list(row) for row in cursor]
    except sqlite3.Error as error:
        raise exc.DBAPIError.instance(compiled.sql, None, error, sqlite3.Error) from error
    for place, read in compiled.readers:
        for row in rows:
            row[place] = read(row[place])
    return rows


@lru_cache(maxsize=100)
def _compile(statement: Statement, dialect: Dialect, names: tuple[str, ...]) -> _Compiled | None:
    compiled: Any = statement.compile(dialect=dialect, column_keys=list(names))
    if dialect.name != "sqlite" or compiled.prefetch or compiled.post_compile_params:
        return None
    binds, columns = compiled.bind_names.items(), getattr(statement, "exported_columns", ())
    writers = {name: bind.type.dialect_impl(dialect).bind_processor(dialect) for bind, name in binds}
    readers = [column.type.dialect_impl(dialect).result_processor(dialect, None) for column in columns]
    return _Compiled(
        str(compiled),
        compiled.construct_params(dict.fromkeys(names)),
        [(name, write) for name, write in writers.items() if write],
        [(place, read) for place, read in enumerate(readers) if read],
    )
