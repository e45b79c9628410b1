"""Who waits for whom behind the server's front."""

import asyncio
import time
from threading import Event
from urllib.parse import urlencode

import pytest
from flask import request

from app.game.practice import Practice
from app.server import front as front_module
from app.web.downloads import ROWS_AT_ONCE, csv_download
from app.web.http import csrf
from tests.front import ask, front_of, held, run
from tests.player import Player


def post(front, player, path, **fields):
    body = urlencode({"csrf_token": player.token, **fields}).encode()
    return asyncio.create_task(ask(front, path, player, method="POST", body=body))


def test_practices_take_turns_and_leave_a_thread_for_people(app, player, monkeypatch):
    builder, has_thrown, played, play = Player(app).arrive("/bot"), Event(), [], Practice.play
    form = builder.page.fields("bot") | {"name": "", "otherwise": "rock"}

    def play_slowly(*arguments):
        played.append(has_thrown.wait(20))
        return play(*arguments)

    async def scene(front):
        copies = [post(front, builder, "/bot", **form) for _ in range(12)]
        assert (await post(front, player, "/throw", gesture="rock", turn=0)).status_code == 303
        has_thrown.set()
        assert {answer.status_code for answer in await asyncio.gather(*copies)} == {303}

    monkeypatch.setattr(Practice, "play", play_slowly)
    run(scene(front_of(app)))
    assert played == [True], "the copies of the form found the work done"


def test_downloads_give_way_to_play_and_are_whole(make_app):
    app, order = make_app(), []

    def rows():
        for _ in range(3):
            order.append("piece")
            time.sleep(0.01)
            yield from [(1,)] * ROWS_AT_ONCE

    app.add_url_rule("/slow.csv", "slow", lambda: csv_download("slow.csv", ["one"], rows()))
    app.add_url_rule("/page", "page", lambda: order.append("page") or "")

    async def scene(front):
        files = [asyncio.create_task(ask(front, "/slow.csv")) for _ in range(10)]
        while not order:
            await asyncio.sleep(0.001)
        before = len(order)
        await ask(front, "/page")
        assert order.index("page") <= before + 2
        assert {file.data.count(b"\n") for file in await asyncio.gather(*files)} == {1 + 3 * ROWS_AT_ONCE}

    run(scene(front_of(app)))


def test_a_download_stops_when_its_client_hangs_up(make_app):
    app = make_app()
    app.add_url_rule("/endless.csv", "endless", lambda: csv_download("a.csv", ["one"], iter(lambda: [1], 0)))
    assert held(Player(app), "/endless.csv", hangs_up_after=0.05).status_code == 200


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_behind_a_stuck_request_files_are_served_and_the_rest_are_turned_away(make_app, monkeypatch, method):
    app, released = make_app(), Event()
    app.route("/stuck", methods=[method])(csrf.protection.exempt(lambda: str(released.wait(20))))
    player = Player(app).arrive()
    monkeypatch.setattr(front_module, "PATIENCE_SECONDS", 0.2)

    async def scene(front):
        stuck, behind = (asyncio.create_task(ask(front, "/stuck", player, method=method)) for _ in range(2))
        await asyncio.sleep(0.3)
        for path in ("/livez", player.page.soup.select_one("[rel=stylesheet]")["href"]):
            assert (await ask(front, path)).status_code == 200
        released.set()
        assert ((await stuck).text, (await stuck).headers.get("Connection")) == ("True", None)
        assert (await behind).headers["Connection"] == "close", "so that it may find a worker with less to do"
        assert ((await behind).status_code, "Back in a moment" in (await behind).text) == (503, True)
        assert (await ask(front, "/", player)).status_code == 200

    run(scene(front_of(app)))


def test_a_header_cannot_pass_for_a_proxys_by_its_underscores(make_app):
    app = make_app(TRUSTED_PROXIES="1")
    app.add_url_rule("/address", view_func=lambda: request.remote_addr)
    headers = {"x-forwarded-for": "203.0.113.7", "x_forwarded_for": "198.51.100.4"}
    assert held(Player(app), "/address", headers=headers).text == "203.0.113.7"


def test_pages_are_still_drawn_while_a_form_waits_for_the_database(make_app):
    app, released = make_app(), Event()
    app.post("/stuck")(csrf.protection.exempt(lambda: str(released.wait(20))))
    player = Player(app).arrive()

    async def scene(front):
        stuck = post(front, player, "/stuck")
        await asyncio.sleep(0.1)
        assert (await ask(front, "/stats", player)).status_code == 200
        released.set()
        assert (await stuck).text == "True"

    run(scene(front_of(app)))
