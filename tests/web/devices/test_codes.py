"""A code to keep."""

import pytest
from sqlalchemy import select

from app.store.database import schema
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.devices.test_linking import another_browser, games, link_from
from tests.web.rooms.conftest import Classroom


def new_code(player):
    player.get("/devices")
    return player.submit("code").hook("player-code")


def come_back(browser, code, page="/devices"):
    browser.get(page)
    return browser.submit("return", code=code)


def all_stored(engine):
    with engine.connect() as connection:
        return repr([connection.execute(select(table)).all() for table in schema.metadata.tables.values()])


@pytest.fixture
def code(player):
    player.throw("rock")
    return new_code(player)


@on_both_databases
def test_it_brings_back_the_whole_player_however_it_is_typed(app, player, code):
    room = Classroom(app)
    player.post(f"{room.url}/join", name="Dee")
    player.submit("new-player")
    assert games(player) == [0]
    for typed in (code, f" {code[:8].lower()}-{code[8:12]} {code[12:]}\n"):
        wiped = Player(app).arrive(room.url)
        page = come_back(wiped, typed, wiped.page.soup.select_one("a.return")["href"])
        assert ("You’re in, Dee" in page.text, games(wiped)) == (True, [1])


def test_it_is_shown_once_and_no_address_or_row_holds_it(app, player, engine):
    form = player.get("/devices").fields("code")
    answer = player.client.post("/devices/code", data=form)
    stored = all_stored(engine)
    code = player.get(answer.location).hook("player-code")
    assert len(code) == 16
    assert code not in stored + answer.location
    assert code.encode().hex() not in stored
    assert player.get().hook("player-code") is None
    assert player.post("/devices/code", **form).hook("player-code") == code


def test_a_new_one_ends_the_old_even_if_the_old_form_comes_late(app, player):
    old_form = player.get("/devices").fields("code")
    old, new = player.post("/devices/code", **old_form).hook("player-code"), new_code(player)
    assert player.post("/devices/code", **old_form).hook("player-code") is None
    assert [bool(come_back(Player(app), code).alert) for code in (old, new)] == [True, False]


def test_a_browser_with_something_to_lose_is_asked_and_told_what_each_has(app, code, engine):
    other = Player(app).arrive()
    other.post("/duels", name="Sam")
    page = come_back(other, code)
    assert "1 round against" in page.soup.select_one("#their-play").text
    assert "1 duel" in page.soup.select_one("#own-play").text
    assert (games(other), code in page.response.request.url + all_stored(engine)) == ([0], False)
    other.submit("return")
    assert games(other) == [1]


def test_the_next_pupil_cannot_answer_that_question(app, code):
    other = Player(app).arrive()
    other.throw("rock")
    come_back(other, code)
    assert code not in other.get("/devices/return").response.text


@pytest.mark.parametrize(("typed", "said"), [("K7M2QX", "16 letters"), ("X" * 16, "does not work")])
def test_a_wrong_one_is_asked_again(player, typed, said):
    assert said in come_back(player, typed).alert


@on_both_databases
def test_signing_out_everywhere_else_ends_it_and_the_programs_key(app, player, code):
    phone, address = another_browser(app, player), player.post("/bot/key").hook("bot-url")
    form = phone.page.fields("throw")
    player.post("/devices/forget")
    assert player.get("/bot").hook("bot-url") not in (None, address)
    assert come_back(Player(app), code).alert
    assert phone.post("/throw", **form, gesture="rock").soup.h1.text == "You were signed out"
    assert ("signed out from another device" in phone.get("/").alert, games(phone)) == (True, [0])


@pytest.mark.parametrize("path", ["/stats", "/bot"])
def test_not_you_is_offered_to_whoever_has_something_to_lose(player, path):
    assert not player.get(path).offers("new-player")
    player.post("/bot/key")
    player.get(path)
    player.submit("new-player")
    assert (player.get("/bot").hook("bot-url"), player.get(path).offers("new-player")) == (None, False)


def test_a_link_leads_back_to_where_it_was_made_and_its_maker_hears_of_it(app):
    room = Classroom(app)
    room.experiment(homework="yes")
    (laptop,) = room.join("Dee")
    laptop.get(laptop.page.soup.select_one("#saved a")["href"])
    link = laptop.submit("devices").hook("device-link")
    assert laptop.poll() == 204
    phone = Player(app).arrive(link)
    assert phone.submit(link.rpartition("/")[2]).soup.select_one("main .primary")["href"] == room.url
    assert laptop.poll() == 200
    assert ("Your link was used" in laptop.get().text, laptop.page.hook("device-link")) == (True, None)


def test_a_link_that_does_not_work_says_why(app, player, days_later):
    player.throw("rock")
    link = link_from(player)
    assert Player(app).get(link[:-1] + "0").soup.h1.text == "There is no such link"
    days_later(1)
    assert {each.get(link).soup.h1.text for each in (player, Player(app))} == {"This link ran out of time"}


def test_a_late_copy_of_its_form_does_not_bring_back_a_code_that_was_ended(player):
    form = player.get("/devices").fields("code")
    player.post("/devices/code", **form)
    player.post("/devices/forget")
    assert player.post("/devices/code", **form).hook("player-code") is None
    assert not player.page.offers("leave")
