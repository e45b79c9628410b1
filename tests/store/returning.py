"""A release's recording (see record.py) under today's code: its database, and its people coming back.

Each release's conftest.py takes these fixtures, and adds `recorded`.
"""

import hashlib
import json
import re
from collections import Counter
from gettext import NullTranslations
from itertools import cycle
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import LargeBinary, MetaData, create_engine, func, insert, make_url, select

from app.store import clock
from app.store.database.upgrade import MIGRATIONS
from tests.player import Player

# By recording, each of which lasts the whole run. Building a database takes longer than most of its tests.
_SQLITE_FILES = {}


def recording_beside(file):
    return json.loads(Path(file).with_name("recorded.json").read_text(encoding="utf-8"))


@pytest.fixture(params=["sqlite", "postgresql"])
def database_kind(request):
    """Both, since a migration can go wrong on either."""
    return request.param


@pytest.fixture
def migrated():
    return False


@pytest.fixture
def old_database(database_url, recorded, monkeypatch):
    """The recorded rows, in the tables that the release's own migrations build."""
    monkeypatch.setattr(clock, "now", lambda: recorded["now"])
    monkeypatch.setattr(clock, "milliseconds", lambda: 1000 * clock.now())
    url = make_url(database_url)
    engine = create_engine(url.set(drivername=url.drivername.replace("postgresql", "postgresql+psycopg")))
    if engine.dialect.name == "postgresql":
        _build(engine, recorded["tables"])
    elif built := _SQLITE_FILES.get(id(recorded)):
        Path(url.database).write_bytes(built)
    else:
        _build(engine, recorded["tables"])
        _SQLITE_FILES[id(recorded)] = Path(url.database).read_bytes()
    yield engine
    engine.dispose()


def _build(engine, tables):
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, tables["alembic_version"][0]["version_num"])
        released = MetaData()
        released.reflect(connection)
        released.remove(released.tables["alembic_version"])
        for table in released.sorted_tables:
            if tables[table.name]:  # or SQLAlchemy would insert one row of defaults
                _fill(connection, table, tables[table.name])


def _fill(connection, table, rows):
    binary = [column.name for column in table.c if isinstance(column.type, LargeBinary)]
    decoded = [
        row | {name: bytes.fromhex(row[name]) for name in binary if row[name] is not None} for row in rows
    ]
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

    def opened_the_old_seal(self):
        seal = hashlib.sha256(self.page.hook("reveal").encode()).hexdigest()
        return seal == self.left_open["shows"]["seal"]


@pytest.fixture
def people(old_database, make_app, recorded):
    """Upgrades the database, and gives a scene's people by their parts."""
    app = make_app()
    app.extensions["catalogues"]["en"] = NullTranslations()  # stored sentences are shown as stored
    return lambda scene: {part: Returner(app, page) for part, page in recorded[scene]["pages"].items()}


@pytest.fixture
def scenes(people, recorded):
    """Each scene's name, what was kept of it, and its people."""
    return [(name, kept, people(name)) for name, kept in recorded.items() if name not in ("now", "tables")]


def throw_all(player, first, *others):
    """The first throw goes by the old form, and must meet the throw that the release sealed."""
    player.send_old_form("throw", gesture=first)
    assert player.opened_the_old_seal()
    for gesture in others:
        player.throw(gesture)
    return player.page


def results(host):
    return host.table(f"{host.left_open['path'].removesuffix('/play')}/results.csv")


def play_out(room):
    """Everyone throws, first by their old forms, until nobody is asked to. Returns the CSV's rows."""
    host = room.pop("host")
    gestures = cycle(("rock", "paper", "scissors", "rock", "rock", "paper", "paper"))
    for player in room.values():
        if player.left_open["shows"]["may throw"]:
            player.send_old_form("throw", gesture=next(gestures))
    for _ in range(40):
        if not [one.throw(next(gestures)) for one in room.values() if one.reload().offers("throw")]:
            return host.table(f"{host.left_open['path']}/results.csv")
    raise AssertionError("The activity does not end.")


def rounds_played(rows):
    return Counter(row["player"] for row in rows)


def released_columns(rows, released):
    """New columns may come among the released ones, which keep their order."""
    return [[cell for cell in row.items() if released and cell[0] in released[0]] for row in rows]


def csv_now_and_then(person, path, released):
    """A recorded file's rows as they are served today, and as they were, in a form to compare."""
    rows = person.table(path)
    for row in rows:
        if row.get("activity") == "league":  # the changelog's step for the roster
            row["rounds_played"] = str(int(row["rounds_played"]) + int(row["forfeits"]))
    both = released_columns(rows, released), released_columns(released, released)
    return tuple(map(_in_any_order, both)) if path.endswith("class.csv") else both


def _in_any_order(rows):
    """The class's file numbers its tables and players in a secret order, which is no part of the data."""
    return sorted(
        [(column, re.sub(r"^player \d+", "player", cell)) for column, cell in row if column != "match"]
        for row in rows
    )


def keep_only_rungs(ladder, recorded):
    """Rivals may have been added since."""
    rungs = [rung for rung in zip(ladder["rival"], ladder["cleared"], strict=True) if rung[0] in recorded]
    ladder["rival"], ladder["cleared"] = map(list, zip(*rungs, strict=True))


def as_offered_now(released, page):
    """Only the learner's solo page has a random throw, and the daily rivals come in another order."""
    now = dict(released)
    if page.soup.select("#offers") and not page.soup.select("[name=randomise]"):
        now.pop("may randomise", None)
    if page.offers("daily") and "clue" in now:
        now["clue"] = [page.hook("clue")]
    return now
