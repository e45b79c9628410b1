"""A poll that names its `page` is answered with that page."""

from urllib.parse import urlencode

import pytest

from tests.front import held
from tests.player import Player
from tests.web.rooms.conftest import Classroom


def poll(player, url, page):
    """The prompt answer. The held one must be the same."""
    prompt = player.client.get(url, query_string={"page": page})
    waited = held(player, f"{url}?{urlencode({'page': page, 'wait': 0.1})}")
    for header in ("Content-Location", "Content-Type", "Content-Security-Policy", "Cache-Control"):
        assert waited.headers.get(header) == prompt.headers.get(header)
    assert (waited.status_code, waited.headers["Preference-Applied"]) == (prompt.status_code, "wait")
    return prompt


def brought(answer):
    return answer.status_code, answer.headers.get("Content-Location")


@pytest.fixture
def room(app):
    return Classroom(app)


@pytest.fixture
def waiting(room):
    """Someone who has thrown, with their poll, after their partner's throw."""
    ann, bob = room.join("Ann", "Bob")
    room.experiment(opponent="classmate")
    ann.get()
    url = ann.throw("rock").hook("live")
    assert brought(poll(ann, url, room.url)) == (204, None)
    bob.get()
    bob.throw("scissors")
    return ann, bob, url


def test_a_partner_gets_the_result_with_the_news(room, waiting):
    ann, _, url = waiting
    answer = poll(ann, url, room.url)
    assert brought(answer) == (200, room.url)
    assert 'data-outcome="win" data-you="rock"' in answer.text


def test_the_page_is_that_of_the_cookies_player_whoever_the_poll_was_drawn_for(app, room, waiting):
    _, bob, url = waiting
    assert 'data-you="scissors"' in poll(bob, url, room.url).text
    assert "data-you" not in poll(Player(app).arrive(), url, room.url).text
    assert brought(poll(bob, url, f"{room.url}/manage")) == (200, None)


@pytest.mark.parametrize(
    "page",
    [
        "",
        "/",
        "/stats.csv",
        "{room}/class.csv",
        "{room}/host-link",
        "{other}",
        "//other.test{room}",
        "{room}?\n",
    ],
)
def test_with_any_other_page_the_news_comes_alone(app, room, waiting, page):
    ann, _, url = waiting
    answer = poll(ann, url, page.format(room=room.url, other=Classroom(app).url))
    assert (brought(answer), answer.text) == ((200, None), "changed\n")


def test_a_hosts_pages_keep_their_query_and_follow_their_redirects(room):
    room.experiment()
    url = room.projector().hook("live")
    room.join("Ann")
    for page in (f"{room.url}?activity=1", f"{room.url}/manage", f"{room.url}/play"):
        assert brought(poll(room.host, url, page)) == (200, page)
    assert brought(poll(room.host, url, f"{room.url}?activity=1&phase=0")) == (200, room.url)


def test_a_duel_and_the_list_of_duels_bring_their_pages(app, player):
    duel = player.post("/duels")
    listed = player.get("/duels").hook("live")
    Player(app).arrive().post(f"{duel.path}/join", name="Bob")
    assert brought(poll(player, duel.hook("live"), duel.path)) == (200, duel.path)
    assert brought(poll(player, listed, "/duels")) == (200, "/duels")
    assert brought(poll(player, listed, duel.path)) == (200, None)


def test_a_board_brings_its_page(app, player):
    player.get("/bot")
    player.submit("bot")
    board = player.post("/bot/challenge", name="Ann")
    Player(app).arrive().post(f"{board.path}/join", name="Bob")
    assert brought(poll(player, board.hook("live"), board.path)) == (200, board.path)


def test_a_room_that_is_gone_has_no_page(room, waiting):
    ann, _, url = waiting
    room.command("delete")
    assert brought(poll(ann, url, room.url)) == (200, None)


def test_under_a_sub_path_the_page_is_named_with_it(make_app):
    app = make_app(BASE_URL="http://localhost/rps")
    player = Player(app).arrive("/rps/")
    duel = player.post("/rps/duels")
    path = f"/rps{duel.path.removeprefix('/rps')}"
    Player(app).arrive("/rps/").post(f"{path}/join")
    assert brought(player.client.get(duel.hook("live"), query_string={"page": path})) == (200, path)


def test_a_poll_that_wakes_after_not_you_leaves_the_new_players_cookie_alone(app, room):
    (ann,) = room.join("Ann")
    url, same_browser = ann.page.hook("live"), Player(app)
    same_browser.client.set_cookie("rps_session", ann.client.get_cookie("rps_session").value)
    ann.post(f"{room.url}/new-player")
    answer = poll(same_browser, url, room.url)
    assert (brought(answer), answer.headers.get("Set-Cookie")) == ((200, None), None)
