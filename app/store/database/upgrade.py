"""Bringing a database up to this release's tables, at start-up."""

import secrets
import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, insert, inspect, select, update
from sqlalchemy.exc import DBAPIError

from app.errors import StartupError
from app.game.nicknames import nickname_key
from app.store.database.schema import challenge_entries, metadata, seats, site

MIGRATIONS = Path(__file__).parent / "migrations"
_ADVISORY_LOCK = 0x525053  # "RPS"
# The first SQLite that has RETURNING.
OLDEST_SQLITE = (3, 35)


def prepare(engine: Engine) -> str:
    """Migrate, and return the secret key that every worker and machine on this database shares."""
    try:
        with engine.connect() as connection:
            _refuse_unfit(connection)
            _refuse_foreign_or_newer(connection)
            _lock(connection)
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            revision = MigrationContext.configure(connection).get_current_revision()
            command.upgrade(config, "head")
            if revision != MigrationContext.configure(connection).get_current_revision():
                _renew_nickname_keys(connection)
            secret = _secret_key(connection)
            # A read-only database has given no sign so far.
            connection.execute(update(site).values(value=site.c.value))
            connection.commit()
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise StartupError(f"Cannot open the database ({cause}): check DATA_DIR and DATABASE_URL.") from None
    finally:
        # gunicorn forks after this, and a connection must not cross a fork.
        engine.dispose()
    return secret


def is_known(revision: str) -> bool:
    return any(script.revision == revision for script in ScriptDirectory(MIGRATIONS).walk_revisions())


def _refuse_unfit(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise StartupError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 or later is needed: "
                "use a Python with a newer one, or set DATABASE_URL to a PostgreSQL database."
            )
    # SQL_ASCII keeps whatever bytes it is given, and ours are UTF-8.
    elif (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) not in (
        "UTF8",
        "SQL_ASCII",
    ):
        raise StartupError(
            f"The database's encoding is {encoding}, which cannot hold every nickname: "
            "set DATABASE_URL to one made with `createdb --encoding UTF8 --template template0`."
        )


def _refuse_foreign_or_newer(connection: Connection) -> None:
    # In this order, as another instance may be making the tables just now.
    ours = {*metadata.tables, "sessions"}  # the first migrations make that too
    names_are_taken = not ours.isdisjoint(inspect(connection).get_table_names())
    revisions = MigrationContext.configure(connection).get_current_heads()
    is_foreign = not _has_our_site_table(connection) if revisions else names_are_taken
    if is_foreign:
        raise StartupError(
            "The database belongs to something else, and was left untouched: "
            "set DATABASE_URL to an empty one, or check DATA_DIR."
        )
    if not all(map(is_known, revisions)):
        raise StartupError("The database is from a newer release, and was left untouched: upgrade this one.")


def _has_our_site_table(connection: Connection) -> bool:
    """Every release has it. A revision proves nothing, as other apps number theirs from 0001 too."""
    tables = inspect(connection)
    columns = tables.get_columns(site.name) if tables.has_table(site.name) else []
    return {column["name"] for column in columns} >= {"name", "value"}


def _lock(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # SQLite alters a table by dropping it and making it anew, and the drop would cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # Another instance's migration may take longer than a request is allowed to wait.
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))


def _renew_nickname_keys(connection: Connection) -> None:
    """They must be today's code's, which no migration may import."""
    for table in (seats, challenge_entries):
        for id, nickname, key in connection.execute(select(*table.c["id", "nickname", "nickname_key"])).all():
            if key != nickname_key(nickname):
                connection.execute(
                    update(table).where(table.c.id == id), {"nickname_key": nickname_key(nickname)}
                )


def _secret_key(connection: Connection) -> str:
    secret: str | None = connection.scalar(select(site.c.value).where(site.c.name == "secret_key"))
    if secret is None:
        secret = secrets.token_hex(32)
        connection.execute(insert(site).values(name="secret_key", value=secret))
    return secret
