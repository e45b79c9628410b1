"""Whatever of a player's cannot be read, as when an added rival is taken out, costs them nothing else."""

import json

import pytest
from flask import session
from sqlalchemy import text

from app.game import practice
from tests.web.bots.building import build, play_on

HAS = {
    "match": lambda player: player.get("/").hook("outcome"),
    "tallies": lambda player: player.tallies()["games"] == 3,
    "room": lambda player: "Year 8" in player.get("/rooms").text,
    "bot": lambda player: "Crusher" in player.get("/bot").soup.h1.text,
    "practice": lambda player: player.get("/bot").soup.select("[data-practice]"),
    "daily": lambda player: player.get("/daily").offers("throw"),
    "challenge": lambda player: player.get("/ladder").soup.select("a[href^='/c/']"),
    "duel": lambda player: player.get("/duels").soup.select("a[href^='/d/']"),
}


@pytest.fixture
def regular(player, monkeypatch):
    monkeypatch.setattr(practice, "PRACTICE_ROUNDS", 20)
    player.post("/rooms", title="Year 8")
    player.post("/duels", name="Mia")
    build(player)
    player.post("/bot/challenge", name="Mia")
    player.post("/bot/key")
    player.post("/daily")
    player.throw("rock")
    player.start("endless", "learner")
    play_on(player, ["rock", "paper"])
    return player


def damage(engine, table, column, old, new):
    change = f"UPDATE {table} SET {column} = replace({column}, :old, :new) WHERE {column} LIKE :like"
    with engine.begin() as connection:
        assert connection.execute(text(change), {"old": old, "new": new, "like": f"%{old}%"}).rowcount


@pytest.mark.parametrize(
    ("where", "old", "new", "lost"),
    [
        ("players.session", '"learner"', '"gone"', {"match"}),
        ("players.session", '"best_streak":', '"best_streak":"x","was":', {"tallies"}),
        ("players.session", '"csrf_token":', '"csrf_token":7,"was":', set()),
        ("players.session", "{", "[", {"match", "tallies"}),
        ("bots.bot", "beat-theirs", "gone", {"bot"}),
        ("practices.state", '"looper"', '"gone"', {"practice"}),
        ("tries.state", '"bot"', '"gone"', {"daily"}),
        ("dailies.state", "{", "[", {"daily"}),
        ("challenges.bot", "beat-theirs", "gone", {"challenge"}),
        ("duels.state", "{", "[", {"duel"}),
    ],
)
def test_only_that_part_is_lost(regular, engine, where, old, new, lost):
    cookie = regular.client.get_cookie("rps_session").value
    damage(engine, *where.split("."), old, new)
    assert {part for part, has in HAS.items() if not has(regular)} == lost
    assert regular.client.get_cookie("rps_session").value == cookie
    regular.get("/")
    assert regular.throw("rock").hook("you") == "rock"


def test_a_part_of_the_session_is_set_aside_and_logged(player, engine, caplog):
    damage(engine, "players", "session", '"random"', '"gone"')
    player.get("/")
    player.throw("rock")
    with engine.connect() as connection:
        stored = json.loads(connection.scalar(text("SELECT session FROM players")))["data"]
    assert json.loads(stored["set_aside"]["solo"])["opponent"] == "gone"
    assert "cannot be read: solo" in caplog.text


def test_whatever_a_view_puts_in_the_session_is_kept(make_app):
    app = make_app()
    app.add_url_rule("/theme/<name>", "theme", lambda name: session.setdefault("theme", name))
    client = app.test_client()
    assert [client.get(f"/theme/{name}").text for name in ("dark", "light")] == ["dark", "dark"]


def test_a_room_that_cannot_be_read_costs_its_players_nothing_else(regular, engine):
    room = regular.post("/rooms").path
    regular.post(f"{room}/join")
    regular.post(f"{room}/start", activity="league")
    regular.post(f"{room}/begin")
    damage(engine, "activities", "state", '"looper"', '"gone"')
    assert [part for part, has in HAS.items() if not has(regular)] == []
    assert build(regular).status == regular.post("/new-player").status == 200
