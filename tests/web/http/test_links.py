from urllib.parse import quote, urlsplit

import pytest
from limits import RateLimitItemPerMinute

from app.web.http import limits
from tests.databases import on_both_databases
from tests.player import Player


@pytest.fixture
def room(player):
    return player.post("/rooms").path


def heading(page):
    return page.status, page.soup.h1.text


def test_a_link_opens_its_page_however_it_was_handled(app, player, room):
    duel, guest = player.post("/duels").path, Player(app)
    for link in (room, duel, "/join"):
        meant = heading(guest.get(link))
        endings = ("/", ".", "/).", "%E3%80%82", "%20see%20you", "&fbclid=x", "&u=a/b", "%3Fsi=1", "/?si=1")
        for handled in (link.upper(), link.title(), *(link + ending for ending in endings)):
            assert heading(guest.get(handled)) == meant, handled


def test_a_code_works_after_join_or_alone(app, player, room):
    for link in (room, player.post("/duels").path):
        code = link[3:]
        for path in (f"/join/{code}", f"/Join/{code.lower()}/.", f"/{code}", f"/JOIN/?code={code}"):
            assert Player(app).get(path).path == link, path


def test_the_code_box_takes_whole_links_to_rooms_and_duels(player, room):
    for link in (room, player.post("/duels").path):
        for typed in (f"Room {link[3:]}", f"http://localhost{link}?fbclid=x", f"<localhost{link}/play>"):
            assert player.get(f"/join?code={quote(typed)}").path == link


def test_a_link_is_mended_under_a_sub_path(make_app):
    client = make_app(BASE_URL="http://localhost/rps").test_client()
    for path, meant in [
        ("/rps/R/k7m2cd/", "/rps/r/K7M2CD"),
        ("/RPS/Stats", "/rps/stats"),
        ("/Stats/", "/rps/stats"),
        ("/rps.", "/rps/"),
        ("/rps/).", "/rps/"),
        ("/rps/&fbclid=x", "/rps/?fbclid=x"),
    ]:
        assert client.get(path).location == meant


def test_the_private_link_works_with_anything_stuck_to_it(app, player, room):
    key = urlsplit(player.get(f"{room}/host-link").soup.select_one("#link")["value"]).query
    for link in (f"host?{key}.", f"Host/?{key})", f"host?{key}?fbclid=x", f"host%3F{key}"):
        phone = Player(app).arrive(f"{room}/{link}")
        assert phone.submit("host").offers("start")
    assert Player(app).get(f"{room}/host?{key[:-1]}.").status == 403


@on_both_databases
def test_a_page_that_is_not_there_offers_the_code_box(player):
    for path in (
        "/nowhere",
        "/r/K7M2CD/",
        "/d/X",
        "/join/nope",
        "/r/%00",
        "/%5Cexample.org/",
        "/static/x.css",
    ):
        page = player.get(path)
        assert (page.status, page.offers("join")) == (404, True), path
    assert heading(player.get("/join?code=localhost/d/K7M2CDK7M2CD")) == (404, "No such game")


def test_a_form_sent_to_a_wrong_address_is_not_turned_into_a_visit(player):
    assert player.post("/Rooms/").status == 404


def test_wrong_codes_count_towards_the_limit_however_they_are_written(player, monkeypatch):
    three = RateLimitItemPerMinute(3)
    monkeypatch.setitem(limits._REFUSALS, three, limits._REFUSALS[limits.UNKNOWN_CODES])
    monkeypatch.setattr(limits, "UNKNOWN_CODES", three)
    paths = ["/R/K7M2CD/", "/join/K7M2CD", "/K7M2CD"] * 2
    assert [player.get(path).status for path in paths] == [404] * 3 + [429] * 3


@pytest.mark.parametrize("link", ["/c/CDFHJKMNPRTW", "/d/CDFHJKMNPRTW", "/r/CDFHJK"])
def test_a_lapsed_link_of_any_kind_offers_the_code_box(app, link):
    page = Player(app).get(link)
    assert page.status == 404
    assert page.offers("join")
