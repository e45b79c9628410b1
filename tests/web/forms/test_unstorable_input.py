"""What SQLite stores without a word and PostgreSQL refuses: a NUL, and a number too large for its column."""

import pytest

from tests.databases import on_both_databases
from tests.player import Player
from tests.web.ladder.climbing import climb

pytestmark = on_both_databases


def test_a_nul_in_typed_text_breaks_no_page(app, player):
    text = "Mi\0a"
    assert player.throw(text).status == 200
    climb(player, 2)
    for start in ("/challenges", "/duels", "/rooms"):
        page = player.post(start, name=text, title=text)
        assert page.status == 200, start
        assert Player(app).arrive(page.path).submit("join", name=f"{text} 2").status == 200, start
    for path in ("/c/%00", "/live/c/%00/0", "/live/d/%00/0", "/join?code=%00"):
        assert player.client.get(path).status_code < 500, path


@pytest.mark.parametrize("number", [2**31, 2**63])
def test_a_huge_number_is_no_server_error(player, number):
    climb(player, 2)
    challenge = player.submit("challenges").path
    assert player.post(f"{challenge}/remove", entry=number).status < 500
    room = player.post("/rooms").path
    player.post(f"{room}/join")
    player.post(f"{room}/start", activity="experiment")
    assert player.get(f"{room}?activity={number}").status < 500
    numbers = dict.fromkeys(("seat", "turn", "latest", "rounds"), number) | {"seats": f"{number}-{number}"}
    for action in ("throw", "remove", "restore", "free", "replace", "forfeit", "end", "start"):
        status = player.post(f"{room}/{action}", gesture="rock", activity="experiment", **numbers).status
        assert status < 500, action
