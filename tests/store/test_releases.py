"""What an earlier release stored must open whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import Text, select, type_coerce

from app import create_app
from app.store import clock
from app.store.database import schema
from app.store.players import parts
from tests.player import Player

COOKIES = ("02PAPD7ugX5-wY8t1-eNJPwPP9wMOsozuwidL2NjlQg", "fb3hVNYNZqG1omU-SYg2L9P4L6M64j0E87FxscN1PbY")
DUEL, ROOM = "/d/6D97W6X7KRTM", "/r/RYHWK6"


@pytest.fixture
def old_site(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "rps.sqlite3")) as database:
        database.executescript(Path(__file__).with_name("release_1.sql").read_text(encoding="utf-8"))
    monkeypatch.setattr(clock, "now", lambda: 1_800_000_000)
    app = create_app({"DATA_DIR": tmp_path})
    yield app
    app.extensions["database"].dispose()


def holds(value, stored):
    if isinstance(stored, dict):
        return all(name in value and holds(value[name], part) for name, part in stored.items())
    if isinstance(stored, list):
        return len(value) == len(stored) and all(map(holds, value, stored))
    return value == stored


def test_no_stored_field_is_dropped_on_reading(old_site):
    duels = schema.duels.c.state
    with old_site.extensions["database"].connect() as connection:
        for column, document in [(duels, duels.type), (schema.players.c.session, parts)]:
            texts = connection.scalars(select(type_coerce(column, Text)).where(column.is_not(None))).all()
            assert texts, f"the sample has no {column}"
            for text in texts:
                assert holds(json.loads(document.dumps(document.loads(text))), json.loads(text)), column


def test_the_players_carry_on_where_they_were(old_site):
    host, guest = Player(old_site), Player(old_site)
    for player, cookie in zip((host, guest), COOKIES, strict=True):
        player.client.set_cookie("rps_session", cookie)
    assert host.get("/").hook("score") == "1-1"
    assert host.throw("rock", "scissors").hook("verdict") == "win"
    assert (host.tallies()["wins"], host.tallies()["match-wins"], len(host.table("/stats.csv"))) == (3, 2, 4)
    assert guest.get("/goodbye").tallies["ties"] == 1

    guest.get(DUEL)
    assert "Head to head: 2–0" in guest.throw("rock").text

    host.get(f"{ROOM}/play")
    assert host.throw("scissors").round == ("scissors", "paper", "win")
    assert [row["activity"] for row in host.table(f"{ROOM}/results.csv")] == [
        "experiment",
        "knockout",
        "knockout",
    ]
    assert host.get(f"{ROOM}?activity=1").chart("Gestures") == [1, 0, 0]
