import re

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import create_engine, inspect, text

from app.config import read_settings
from app.errors import StartupError
from app.store.database.schema import metadata
from app.store.database.upgrade import MIGRATIONS


@pytest.fixture
def migrated():
    return False


def test_the_migrations_build_exactly_the_declared_tables(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_no_connection_is_left_open_to_cross_a_fork(engine):
    assert engine.pool.checkedin() + engine.pool.checkedout() == 0


def test_a_database_from_a_newer_release_is_refused_untouched(make_app, engine, tmp_path):
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    engine.dispose()
    before = [file.read_bytes() for file in tmp_path.glob("*.sqlite3")]
    with pytest.raises(StartupError, match="newer release"):
        make_app()
    assert [file.read_bytes() for file in tmp_path.glob("*.sqlite3")] == before
    with engine.connect() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


@pytest.mark.parametrize(
    ("table", "revisions"),
    [
        ("users", ["9f2c41aa07be"]),
        ("users", ["0001"]),
        ("site", ["0042"]),
        ("users", ["a", "b"]),
        ("sessions", []),
    ],
)
def test_another_apps_database_is_refused_untouched(make_app, database_url, table, revisions):
    theirs = create_engine(read_settings({"DATABASE_URL": database_url}).database_url)
    with theirs.begin() as connection:
        connection.execute(text(f"CREATE TABLE {table} (id INTEGER)"))
        connection.execute(text("CREATE TABLE alembic_version (version_num TEXT)"))
        for revision in revisions:
            connection.execute(text("INSERT INTO alembic_version VALUES (:it)"), {"it": revision})
    with pytest.raises(StartupError, match="belongs to something else"):
        make_app()
    assert set(inspect(theirs).get_table_names()) == {table, "alembic_version"}
    theirs.dispose()


def test_a_migration_that_rebuilds_a_table_keeps_the_rows_that_refer_to_it(make_app, player, monkeypatch):
    def rebuild_rooms(config, _revision):
        operations = Operations(MigrationContext.configure(config.attributes["connection"]))
        with operations.batch_alter_table("rooms") as rooms:
            rooms.alter_column("title", nullable=True)

    room = player.post("/rooms").path
    monkeypatch.setattr(command, "upgrade", rebuild_rooms)
    make_app()
    assert player.get(room).offers("start")


def test_no_migration_imports_the_live_code():
    files = sorted(MIGRATIONS.glob("versions/*.py"))
    assert files
    assert [file.name for file in files if re.search(r"(from|import) app\b", file.read_text("utf-8"))] == []
