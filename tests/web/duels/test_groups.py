"""Groups, as "Play a friend" offers and lists them."""

import re

import pytest

from app.store.rooms import groups
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.duels.moves import is_marked


def status(player):
    rows = player.get("/duels").soup.select("#your-groups li")
    return [row.find_all(recursive=False)[-1].text for row in rows]


def open_group(player):
    return player.get(player.get("/duels").soup.select_one("#your-groups a")["href"])


@pytest.fixture
def group(player):
    return player.post("/groups", name="Zoë").path.removesuffix("/play")


@pytest.fixture
def member(app, group):
    member = Player(app).arrive(group)
    member.submit("join", name="Kim")
    return member


@on_both_databases
def test_a_group_is_listed_and_marked_while_it_awaits_a_throw(player, member, group):
    def seen():
        return [(*status(each), is_marked(each)) for each in (player, member)]

    assert seen() == [("Not started yet", False)] * 2
    for _line_up in range(2):
        player.post(f"{group}/start", activity="line-up")
        assert seen() == [("Your turn", True)] * 2
        open_group(player)
        player.throw("rock")
        assert seen() == [("Waiting for the others", False), ("Your turn", True)]
        open_group(member)
        member.throw("paper")
        assert seen() == [("Finished", False)] * 2


def test_a_group_that_was_left_or_has_expired_is_not_listed(player, member, group, days_later):
    member.post(f"{group}/leave")
    assert (len(status(player)), status(member)) == (1, [])
    days_later(401)
    assert status(player) == []


def test_a_class_is_no_group_and_its_phones_look_for_none(app, player, monkeypatch):
    player.get(Player(app).arrive().post("/rooms").path)
    player.submit("join", name="Mia")
    assert status(player) == []
    monkeypatch.setattr(groups, "of_player", lambda _player: pytest.fail("groups were looked for"))
    assert not is_marked(player)


def test_only_the_latest_groups_are_read(player):
    for _group in range(groups.MOST_LISTED + 1):
        player.post("/groups")
    assert len(status(player)) == groups.MOST_LISTED


def test_each_page_draws_its_own_token_for_a_new_group(player):
    tokens = {player.get("/duels").fields("groups")["once"] for _page in range(2)}
    assert len(tokens) == 2
    assert all(re.fullmatch("[0-9a-f]{16}", token) for token in tokens)


@pytest.mark.parametrize(
    ("action", "sent", "other"), [("groups", "#new-group", "#new-duel"), ("duels", "#new-duel", "#new-group")]
)
def test_a_refused_name_stays_in_its_own_form_with_its_message(player, action, sent, other):
    player.get("/duels")
    page = player.submit(action, name="W" * 25).soup
    box, other_box = (page.select_one(f"{form} [name=name]") for form in (sent, other))
    assert (box["value"], other_box["value"]) == ("W" * 25, "")
    assert page.select("[aria-invalid]") == page.select("[autofocus]") == [box]
    assert page.select_one(f"{sent} #alert")
