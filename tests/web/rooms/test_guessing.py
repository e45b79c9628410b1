"""An address that has guessed too many codes learns nothing more, and its class still gets in."""

from urllib.parse import urlsplit

import pytest

from app.web.http import limits
from tests.player import Player


@pytest.fixture
def link(room):
    link = urlsplit(room.projector().soup.select_one(".address").text)
    return f"{link.path}?{link.query}"


@pytest.fixture
def guesser(app, room):
    room.seated = room.join("Ann")[0]
    app.extensions["limiter"].hit(limits.UNKNOWN_CODES, "127.0.0.1", cost=298)
    guesser = Player(app).arrive()
    assert [guesser.get(path).status for path in ("/r/XXXXXX", "/join?code=X", "/d/X")] == [404, 404, 429]
    return guesser


def test_every_route_answers_a_right_code_as_it_does_a_wrong_one(app, room, guesser):
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/r/<code>")]
    assert len(rules) > 30
    for rule in rules:
        for code in (room.url[-6:], "XXXXXX"):
            path = rule.rule.replace("<code>", code) + "?invite=0123456789ab&key=x"
            page = guesser.post(path, key="x") if "POST" in rule.methods else guesser.get(path)
            assert page.status == 429, path
    assert guesser.get(f"/join?code={room.url[-6:]}").status == 429


def test_the_host_and_the_seated_are_never_refused(room, guesser):
    private = room.host.get(f"{room.url}/host-link").soup.select_one("#link")["value"]
    assert room.seated.get().status == room.projector().status == 200
    guesser.get(private)
    assert guesser.submit("host").offers("start")


@pytest.mark.parametrize("arrival", ["{}", "{}.", "/join?code=http://localhost{}"])
def test_the_link_lets_a_student_in_and_makes_them_no_host(app, room, link, guesser, arrival):
    student = Player(app).arrive(arrival.format(link))
    assert student.submit("join", name="Ann").alert
    assert "You’re in, Bob" in student.submit("join", name="Bob").text
    assert student.get(f"{room.url}/manage").status == 403
    student.get(room.url)
    assert student.submit("new-player").offers("join")
