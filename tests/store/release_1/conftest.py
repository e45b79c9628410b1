import json
from gettext import NullTranslations
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import LargeBinary, MetaData, create_engine, func, insert, make_url, select

from app.store import clock
from app.store.schema import MIGRATIONS
from tests.player import Player


@pytest.fixture(scope="session")
def recorded():
    return json.loads(Path(__file__).with_name("recorded.json").read_text(encoding="utf-8"))


@pytest.fixture
def migrated():
    return False


@pytest.fixture
def old_database(database_url, recorded, monkeypatch):
    """The recorded rows, in the tables that the release's own migrations build."""
    monkeypatch.setattr(clock, "now", lambda: recorded["now"])
    url = make_url(database_url)
    engine = create_engine(url.set(drivername=url.drivername.replace("postgresql", "postgresql+psycopg")))
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0003")
        released = MetaData()
        released.reflect(connection)
        released.remove(released.tables["alembic_version"])
        for table in released.sorted_tables:
            _fill(connection, table, recorded["tables"][table.name])
    yield engine
    engine.dispose()


def _fill(connection, table, rows):
    binary = [column.name for column in table.c if isinstance(column.type, LargeBinary)]
    decoded = [row | {name: bytes.fromhex(row[name]) for name in binary if row[name]} for row in rows]
    connection.execute(insert(table), decoded)
    if connection.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        connection.execute(select(func.setval(sequence, func.max(serial))))


class Returner(Player):
    """Someone with a cookie from the release, and a page of it still open."""

    def __init__(self, app, left_open):
        super().__init__(app)
        self.left_open = left_open
        self.client.set_cookie("rps_session", left_open["cookie"])

    def reload(self):
        return self.get(self.left_open["path"])

    def send_old_form(self, action, **fields):
        (path,) = (path for path in self.left_open["forms"] if path.endswith(f"/{action}"))
        return self.post(path, **self.left_open["forms"][path] | fields)

    def send_old_poll(self):
        return self.client.get(self.left_open["poll"]).status_code


@pytest.fixture
def people(old_database, make_app, recorded):
    """Upgrades the database, and gives a scene's people by their parts."""
    app = make_app()
    app.extensions["catalogues"]["en"] = NullTranslations()  # stored sentences are shown as stored
    return lambda scene: {part: Returner(app, page) for part, page in recorded[scene]["pages"].items()}
