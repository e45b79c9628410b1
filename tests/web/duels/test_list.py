from app.store import duels
from tests.databases import on_both_databases
from tests.player import Player


def is_marked(player):
    return player.get("/").soup.select_one("nav a[href='/duels'] b.dot") is not None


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
    monkeypatch.setattr(duels, "of_player", lambda player: lookups.append(player) or [])
    player.get("/")
    assert not lookups
    player.post("/duels")
    assert lookups
