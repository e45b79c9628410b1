"""One player in several browsers."""

from urllib.parse import urlsplit

import pytest
from sqlalchemy import select

from app.store import clock
from app.store.database import schema, sweep
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.rooms.conftest import Classroom


def link_from(player):
    player.get("/devices")
    return urlsplit(player.post("/devices").hook("device-link")).path


def accept(browser, link):
    browser.get(link)
    return browser.submit(link.rpartition("/")[2])


def another_browser(app, player):
    browser = Player(app)
    accept(browser, link_from(player))
    browser.get("/")
    return browser


def games(*browsers):
    return [browser.tallies()["games"] for browser in browsers]


@pytest.fixture
def laptop(player):
    player.throw("rock")
    return player


@pytest.mark.parametrize("page", ["/stats", "/duels", "/rooms"])
def test_the_way_there_is_on_three_pages(player, page):
    assert player.get(page).soup.select_one("a[href='/devices']")


@on_both_databases
def test_another_browser_gets_the_tallies_duels_seats_and_rooms(app, laptop):
    duel, hosted = laptop.post("/duels", name="Mia").path, laptop.post("/rooms").path
    seated = Classroom(app).url
    laptop.post(f"{seated}/join", name="Mia")
    phone = Player(app)
    assert "Play here as Mia?" in phone.get(link := link_from(laptop)).text
    assert phone.page.soup.select_one("#own-play") is None
    assert "You can play here" in accept(phone, link).text

    phone.get("/")
    phone.throw("paper")
    assert games(laptop, phone) == [2, 2]
    assert phone.get(duel).offers("throw")
    assert phone.get(f"{hosted}/manage").status == 200
    assert "You are Mia" in phone.get(seated).text
    assert phone.client.get_cookie("rps_session").value != laptop.client.get_cookie("rps_session").value


def test_a_throw_from_each_at_the_same_turn_counts_once(app, laptop):
    phone = another_browser(app, laptop)
    laptop.get("/")
    phone.throw("rock")
    assert laptop.throw("paper").alert == "That round was already played."
    assert games(laptop, phone) == [2, 2]


def test_looking_at_a_link_uses_nothing_up_and_takes_nothing_over(app, laptop):
    link, preview, phone = link_from(laptop), Player(app), Player(app)
    for looker in (preview, preview, laptop):
        assert (looker.client.head(link).status_code, looker.get(link).status) == (200, 200)
    assert "This link is for your other device" in laptop.page.text
    laptop.post(link)
    accept(phone, link)
    assert games(phone, preview) == [1, 0]


@on_both_databases
def test_a_link_works_once(app, laptop):
    link, late = link_from(laptop), Player(app)
    late.get(link)
    accept(Player(app), link)
    for page in (late.post(link), late.get(link)):
        assert (page.status, "Make another" in page.text) == (404, True)
    assert games(late) == [0]
    assert laptop.get("/devices").hook("device-link") is None
    assert link_from(laptop) != link


@pytest.mark.parametrize(("seconds", "status"), [(590, 200), (600, 404)])
def test_a_link_lasts_ten_minutes(app, laptop, monkeypatch, seconds, status):
    link, phone = link_from(laptop), Player(app)
    phone.get(link)
    then = clock.now() + seconds
    monkeypatch.setattr(clock, "now", lambda: then)
    assert phone.post(link).status == status


@pytest.mark.parametrize("mangle", [str.lower, "{}).".format, "{}%20thanks".format, "{}/".format])
def test_a_link_is_read_as_people_type_and_paste_it(app, laptop, mangle):
    assert "Yes, that’s me" in Player(app).get(mangle(link_from(laptop))).text


def test_each_form_may_come_twice(app, laptop):
    link, phone = link_from(laptop), Player(app)
    assert link_from(laptop) == link
    phone.get(link)
    for _ in "12":
        assert "You can play here" in phone.post(link).text
    form = phone.get("/devices").fields("leave")
    cookie = {"Cookie": f"rps_session={phone.client.get_cookie('rps_session').value}"}
    for _ in "12":
        sent = app.test_client(use_cookies=False).post("/devices/leave", data=form, headers=cookie)
        assert sent.status_code == 303
    assert games(laptop, phone) == [1, 0]


def test_the_page_that_answers_is_drawn_for_the_new_player(app, laptop):
    link, phone = link_from(laptop), Player(app)
    form = {"csrf_token": phone.get(link).token}
    assert (
        "You can play here"
        in phone.client.post(link, data=form, headers={"Prefer": "return=representation"}).text
    )


def test_another_sites_form_changes_nothing(app, laptop):
    phone, stranger = another_browser(app, laptop), Player(app).arrive()
    for path, sender in ((link_from(laptop), stranger), ("/devices/leave", phone)):
        for client in (sender.client, app.test_client()):
            refused = client.post(path)
            assert (refused.status_code, refused.headers.get("Set-Cookie")) == (400, None)
    assert games(phone, stranger) == [1, 0]


@on_both_databases
def test_a_browser_with_play_of_its_own_is_warned_and_then_holds_nobody_up(app, laptop, engine):
    room = Classroom(app)
    (phone,) = room.join("Bo")
    phone.get("/")
    phone.throw("rock")
    link = link_from(laptop)
    assert "lost for good" in phone.get(link).soup.select_one("#own-play").text
    accept(phone, link)
    assert "Bo" not in room.projector().text
    with engine.begin() as connection:
        sweep.sweep(connection)
        assert len(connection.execute(select(schema.history)).all()) == 1
    assert games(phone) == [1]


def test_a_player_who_loses_one_browser_to_a_link_goes_on_in_the_other(app, laptop):
    phone, sister = another_browser(app, laptop), Player(app).arrive()
    link = link_from(sister)
    assert "loses nothing" in laptop.get(link).text
    accept(laptop, link)
    assert games(laptop, phone, sister) == [0, 1, 0]


@on_both_databases
@pytest.mark.parametrize("first", [0, 1])
def test_not_you_signs_out_one_browser_and_then_the_player(app, laptop, first):
    room = Classroom(app)
    laptop.post(f"{room.url}/join", name="Mia")
    both = [laptop, another_browser(app, laptop)]
    one, other = both.pop(first), both.pop()
    assert one.post(f"{room.url}/new-player").offers("join")
    assert games(one, other) == [0, 1]
    assert "Mia" in room.projector().text
    other.post(f"{room.url}/new-player")
    assert games(other) == [0]
    assert "Mia" not in room.projector().text


@on_both_databases
def test_signing_out_the_others_ends_every_link_too(app, laptop):
    phone, tablet = another_browser(app, laptop), another_browser(app, laptop)
    links = [link_from(laptop), link_from(phone)]
    assert "2 other browsers" in phone.page.text
    assert phone.submit("forget").soup.select_one("#others") is None
    assert games(laptop, phone, tablet) == [0, 1, 0]
    assert [Player(app).get(link).status for link in links] == [404, 404]


@on_both_databases
def test_the_eleventh_browser_signs_out_the_oldest(app, laptop):
    others = [another_browser(app, laptop) for _ in range(9)]
    assert games(laptop) == [1]
    others.append(another_browser(app, laptop))
    assert games(laptop, *others) == [0] + [1] * 10


def test_the_database_holds_no_cookie_and_no_token(app, laptop, engine):
    phone = another_browser(app, laptop)
    secrets = [each.client.get_cookie("rps_session").value for each in (laptop, phone)]
    secrets.append(link_from(laptop).rpartition("/")[2])
    with engine.connect() as connection:
        stored = str([connection.execute(select(table)).all() for table in schema.metadata.tables.values()])
    assert [secret for secret in secrets if secret in stored] == []


def test_signing_out_of_what_has_become_the_only_browser_says_that_it_did_not(app, laptop):
    school = another_browser(app, laptop)
    for browser in (laptop, school):
        browser.get("/devices")
    laptop.submit("leave")
    assert "still signed in" in school.submit("leave").alert


def test_a_student_whose_nickname_was_taken_is_led_to_the_link_and_has_nothing_to_lose(app, laptop):
    room = Player(app).arrive("/rooms").submit("rooms").path
    laptop.post(f"{room}/join", name="Ann")
    phone = Player(app).arrive(room)
    assert "I have a code to keep" in phone.submit("join", name="Ann").text
    assert "lost for good" not in phone.get(link_from(laptop)).text
