import pytest

from app.game.duels import Duel
from app.store import clock, duels
from app.store.database import schema
from app.store.database.documents import Document
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.duels.moves import finish, is_marked


def give_duels(player, engine, count, duel, friend=None, days_left=29):
    with player.client.session_transaction() as session:
        session["has_duels"] = True
        row = {"first_player": session["player"], "second_player": friend, "version": 0, "state": duel}
    rows = [row | {"code": f"D{n:07}", "expires_at": clock.in_days(days_left) + n} for n in range(count)]
    with engine.begin() as connection:
        connection.execute(schema.duels.insert(), rows)


def listed(page):
    return [link["href"] for link in page.soup.select("#your-duels .list a")]


@on_both_databases
def test_a_form_that_comes_twice_makes_one_duel(player):
    form = player.get("/duels").fields("duels") | {"name": ""}
    first = player.post("/duels", **form).path
    assert player.post("/duels", **form).path == first
    assert player.post("/duels", **form, format="single").path != first
    player.get("/duels")
    assert player.submit("duels").path != first
    assert len(player.get("/duels").soup.select(".list li")) == 3


def test_a_form_that_is_asked_again_keeps_what_was_typed_and_chosen(player):
    player.get("/duels")
    page = player.submit("duels", name='"&' * 13, format="single", rules="lizard-spock")
    box = page.soup.select_one("[name=name]")
    assert (box["value"], box["aria-describedby"]) == ('"&' * 13, "alert")
    assert box.parent.find_previous_sibling()["id"] == "alert"
    assert [choice["value"] for choice in page.soup.select("[checked]")] == ["single", "lizard-spock"]
    assert [choice["value"] for choice in player.get().soup.select("[checked]")] == ["best-of-3"]


def test_rows_can_be_told_apart(player, days_later):
    for fields in ({}, {}, {"format": "single", "rules": "lizard-spock"}):
        player.post("/duels", **fields)
    days_later(2)
    rows = [row.text for row in player.get("/duels").soup.select(".list a")]
    assert len(set(rows)) == 3
    assert sum("Single round · Lizard-Spock · 2 days ago" in row for row in rows) == 1


@on_both_databases
def test_the_list_hears_of_a_move_in_any_duel_and_of_an_expiry(creator, friend, days_later):
    creator.post("/duels")
    creator.get("/duels")
    assert creator.poll() == 204
    friend.throw("rock")
    assert creator.poll() == 200
    creator.get()
    assert creator.poll() == 204
    days_later(31)
    assert creator.poll() == 200


def test_play_a_friend_is_marked_while_a_friend_awaits_a_throw(app, creator, link):
    assert not is_marked(creator)
    friend = Player(app).arrive(link)
    friend.submit("join")
    friend.throw("rock")
    assert (is_marked(creator), is_marked(friend)) == (True, False)
    friend.post(f"{link}/leave")
    assert not is_marked(creator)


def test_the_mark_costs_no_query_for_someone_who_never_had_a_duel(app, player, monkeypatch):
    player.get(Player(app).arrive().post("/rooms").path)
    player.submit("join", name="Mia")
    lookups = []
    monkeypatch.setattr(duels, "with_friends", lambda player: lookups.append(player) or [])
    player.get("/")
    assert not lookups
    player.post("/duels")
    assert lookups


def test_play_a_friend_is_marked_while_a_friend_wants_a_rematch(creator, friend, link):
    finish(creator, friend)
    assert (is_marked(creator), is_marked(friend)) == (False, False)
    friend.get(link)
    friend.submit("rematch")
    assert (is_marked(creator), is_marked(friend)) == (True, False)
    assert "Wants a rematch" in creator.get("/duels").text
    creator.get(link)
    creator.submit("leave")
    assert not is_marked(creator)


@pytest.mark.parametrize("path", ["/", "/duels"])
def test_a_page_reads_few_of_600_duels(player, engine, monkeypatch, path):
    give_duels(player, engine, 600, Duel.invite("Zoë", "single").join("Kim").leave(1), friend="kim")
    read, loads = [], Document.loads
    monkeypatch.setattr(Document, "loads", lambda self, text: read.append(self.kind) or loads(self, text))
    player.get(path)
    assert 0 < read.count(Duel) < 70


@on_both_databases
def test_every_duel_can_be_reached_from_the_list(player, engine):
    give_duels(player, engine, 45, Duel.invite("Zoë", "single"))
    links = listed(player.get("/duels"))
    while older := player.page.soup.select_one("#your-duels > a"):
        links += listed(player.get(older["href"]))
    assert links == [f"/d/D{n:07}" for n in reversed(range(45))]
    for odd in ("-1", "x", "9" * 30):
        assert player.get(f"/duels?older={odd}").status == 200


@on_both_databases
def test_newer_invitations_do_not_bury_a_friend_who_is_waiting(creator, friend, link, engine):
    give_duels(creator, engine, 45, Duel.invite("Zoë", "single"), days_left=31)
    assert is_marked(creator)
    assert listed(creator.get("/duels"))[0] == link
