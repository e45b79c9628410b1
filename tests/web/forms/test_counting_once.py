"""Every form of the site, over a network that loses the first answer to each."""

from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from flask import redirect, render_template_string, session
from sqlalchemy import select

from app.game import practice
from app.store.database import schema
from app.store.players import answered_forms
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.bots.building import play_on

# What only tells open pages to redraw, or says when something was last used.
NOT_PLAY = {"version", "expires_at", "moved_at"}


class Unlucky(Player):
    """Each form reaches the site, but its answer is lost with any cookie, and the browser sends it again."""

    def __init__(self, app, routes):
        super().__init__(app)
        self.app, self.routes = app, routes

    def post(self, path, **fields):
        cookies = deepcopy(self.client._cookies)
        lost = self.client.post(path, data=fields)
        self.client._cookies, stored = cookies, self.all_stored()
        again = self.client.post(path, data=fields)
        assert (lost.status_code, again.status_code, again.location) == (303, 303, lost.location), path
        assert self.all_stored() == stored, path
        self.routes.add(self.app.url_map.bind("").match(urlsplit(path).path, "POST")[0])
        return self.get(again.location)

    def press(self, page, action, **fields):
        self.get(page)
        assert not self.submit(action, **fields).alert or action in ("host-link", "delete", "forget")
        return self.page

    def all_stored(self):
        with self.app.extensions["database"].connect() as connection:
            return {
                name: sorted(
                    map(repr, connection.execute(select(*(c for c in table.c if c.name not in NOT_PLAY))))
                )
                for name, table in schema.metadata.tables.items()
            }


def play_alone(mia, sam):
    mia.press("/", "language", language="en")
    mia.press("/", "new", format="single")
    mia.press("/", "throw", gesture="rock")
    mia.press("/again", "again", answer="yes")
    mia.press("/stats/reset", "reset")
    mia.press("/daily", "daily")
    mia.press("/daily", "throw", gesture="rock")
    play_on(mia, ["rock"] * 19)
    board = mia.press("/daily", "challenge", name="Mia").path
    sam.press(board, "join", name="Sam")
    sam.press(board, "leave")
    mia.press("/", "new", format="twenty-rounds", opponent="copycat")
    play_on(mia, ["rock"] * 20)
    mia.press("/again", "challenges", name="Mia")
    mia.press("/bot", "bot", name="Tin", otherwise="rock")
    mia.press("/bot", "key")
    link = mia.press("/bot/challenge", "challenge", name="Mia").path
    sam.press(link, "join", name="Sam")
    sam.press(link, "throw", gesture="rock")
    mia.press(link, "remove", entry=mia.get(link).soup.select_one("[name=entry]")["value"])


def duel(mia, sam):
    link = mia.press("/duels", "duels", name="Mia", format="single").path
    sam.press(link, "join", name="Sam")
    for player in (mia, sam):
        player.press(link, "throw", gesture="rock")
    mia.press(link, "rematch")
    sam.press(link, "leave")
    group = mia.press("/duels", "groups", name="Mia").path.removesuffix("/play")
    sam.press(group, "join", name="Sam")
    mia.press(f"{group}/play", "start")
    sam.press(group, "leave")


def teach(host, sam, zoe):
    room = host.press("/rooms", "rooms", title="Year 8").path
    manage = f"{room}/manage"
    for student, name in ((sam, "Sam"), (zoe, "Zoë")):
        student.press(room, "join", name=name)
    seat = host.get(manage).soup.select_one("[name=seat]")["value"]
    for action in ("free", "remove", "restore", "away"):
        host.press(manage, action, seat=seat)
    sam.press(room, "back")
    host.press(manage, "settings", locked="yes")
    host.press(room, "start", opponent="classmate", throws="chosen", hidden="yes")
    zoe.press(room, "throw", gesture="rock")
    host.press(room, "replace", seat=seat)
    host.press(room, "wall", number=0)
    host.press(room, "wall", number=1)
    host.press(room, "end")
    host.press(manage, "reopen")
    host.press(room, "end")
    host.press(room, "reveal", step="counts")
    host.press(room, "start", lesson="predict", opponent="random", throws="chosen", hidden="yes")
    zoe.press(room, "predict", prediction="rock")
    zoe.press(room, "throw", gesture="rock")
    host.press(room, "end")
    host.press(room, "reveal", step="counts")
    zoe.press(room, "answer", answer="7")
    host.press(room, "start", activity="knockout")
    host.press(room, "forfeit", seats=host.get(room).soup.select_one("#forfeit-all")["value"])
    sam.press("/bot", "bot", name="Tin", otherwise="rock")
    host.press(room, "start", activity="league", rounds="20")
    host.press(room, "begin")
    host.press(room, "step")
    zoe.press(host.get(f"{room}/host-link").soup.select_one("#link")["value"], "host")
    host.press(manage, "host-link")
    sam.press(room, "new-player")
    host.press(manage, "delete")


def add_devices(laptop, phone, tablet):
    for device in (phone, tablet):
        link = urlsplit(laptop.press("/devices", "devices").hook("device-link")).path
        device.press(link, link.rpartition("/")[2])
    phone.press("/devices", "leave")
    code = laptop.press("/devices", "code").hook("player-code")
    assert phone.press("/devices", "return", code=code).status == 200
    phone.press("/stats", "new-player")
    laptop.press("/devices", "forget")


@on_both_databases
def test_every_form_survives_a_lost_answer_and_counts_once(app, monkeypatch):
    monkeypatch.setattr(practice, "PRACTICE_ROUNDS", 20)
    walked = set()
    mia, sam, zoe = (Unlucky(app, walked) for _ in range(3))
    play_alone(mia, sam)
    duel(mia, sam)
    teach(mia, sam, zoe)
    add_devices(mia, sam, zoe)
    routes = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    assert routes - walked == {"protocol.call"}  # a program's request is no form


def test_a_new_form_counts_once_with_no_code_of_its_own(make_app):
    app = make_app()

    @app.get("/claps")
    def show():
        return render_template_string(
            '{% extends "base.html" %}{% from "macros/forms.html" import form %}{% block main %}'
            '<h1>{{ session.get("claps", 0) }}</h1>{% call form("/claps") %}{% endcall %}{% endblock %}'
        )

    @app.post("/claps")
    def clap():
        session["claps"] = session.get("claps", 0) + 1
        return redirect("/claps", 303)

    player = Unlucky(app, set())
    assert [player.press("/claps", "claps").text for _ in range(3)] == ["1", "2", "3"]


@pytest.mark.parametrize("action", ["new-player", "leave"])
def test_a_double_tap_on_becoming_a_new_player_is_one_tap(app, player, action):
    room = player.post("/rooms").path
    student = Player(app).arrive(room)
    student.submit("join", name="Sam")
    if action == "leave":
        link = urlsplit(student.post("/devices").hook("device-link")).path
        Player(app).arrive(link).submit(link.rpartition("/")[2])
        student.get("/devices")
    path, form = student.page.form(action).get("action"), student.page.fields(action)
    first, second = (student.post(path, **form) for _ in range(2))
    assert (second.status, second.path, second.alert) == (200, first.path, None)
    assert student.get(room).offers("join")


def test_only_so_many_of_a_players_forms_are_remembered(player, engine, monkeypatch):
    monkeypatch.setattr(answered_forms, "MOST_FOR_A_PLAYER", 3)
    for number in range(6):
        player.post("/language", language="en", once=f"{number:016}")
    with engine.connect() as connection:
        assert len(connection.execute(select(schema.answered_forms)).all()) == 3
