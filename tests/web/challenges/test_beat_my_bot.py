import pytest

from tests.databases import on_both_databases
from tests.player import Player
from tests.web.bots.building import build, play_on
from tests.web.challenges.test_scores import board
from tests.web.ladder.climbing import rungs

RULES = "every-3:scissors rock"
PAPER = ["paper"] * 20  # wins 14 and loses 6


def send(player, name):
    player.get("/bot/challenge")
    return player.submit("challenge", name=name)


@pytest.fixture
def link(player):
    build(player, RULES)
    return send(player, "Mia").path


def join(app, link, name):
    friend = Player(app).arrive(link)
    friend.submit("join", name=name)
    return friend


def test_the_link_previews_as_a_dare_with_nobody_on_its_board(app, player, link):
    page = Player(app).get(link)
    assert page.soup.select_one("[property='og:title']")["content"] == "Can you beat Mia’s bot, Crusher?"
    assert player.page.soup.select_one("#link")["data-text"] == "Can you beat Mia’s bot, Crusher?"
    assert (board(page), "+6" in page.text) == ([], True)


@on_both_databases
def test_a_friend_sees_the_rules_only_after_their_own_try(app, link):
    sam, ali = join(app, link, "Sam"), join(app, link, "Ali")
    play_on(ali, PAPER[1:])
    page = play_on(sam, PAPER)
    assert (page.hook("rules"), board(page)) == (RULES, [("1", "Sam", "8")])
    assert "".join(mark.text for mark in page.soup.select("#rounds .mark")) == "••1" * 6 + "••"
    for unfinished in (ali.get(), Player(app).get(link), ali.get("/ladder")):
        assert not unfinished.soup.select("[data-rules], .mark")
        assert "every-3" not in unfinished.response.text
        assert "third" not in unfinished.response.text


def test_a_try_counts_under_bot_and_on_no_rung(app, link):
    sam = join(app, link, "Sam")
    play_on(sam, PAPER)
    assert (sam.tallies()["wins"], sam.tallies()["matches"]) == (14, 1)
    assert {row["opponent"] for row in sam.table("/stats.csv")} == {"bot"}
    assert "against bots" in sam.get("/stats").text
    assert {rung["data-cleared"] for rung in rungs(sam).values()} == {"no"}


@on_both_databases
def test_changing_the_bot_changes_no_link_and_the_same_bot_makes_no_second(app, player, link):
    assert player.post("/bot/challenge", name="Mia").path == link
    build(player, "scissors", "Snip")
    assert send(player, "Mia").path != link
    assert play_on(join(app, link, "Sam"), PAPER).hook("rules") == RULES
    assert "Crusher" in player.get(link).text
    assert len(player.get("/ladder").soup.select("#challenges li")) == 2


def test_its_creator_has_one_try_and_keeps_their_nickname_meanwhile(app, player, link):
    assert "taken here" in join(app, link, "mia").page.alert
    player.submit("join", name="Mia")
    assert board(play_on(player, PAPER)) == [("1", "Mia", "8")]
    assert not player.post(f"{link}/join").offers("throw")


def test_its_creator_can_remove_an_entry_without_playing(app, player, link):
    sam = join(app, link, "Sam")
    player.get()
    player.submit("remove")
    assert "was removed" in sam.get().text
    assert sam.page.hook("rules") is None


def test_it_needs_a_saved_bot_and_a_refused_nickname_leaves_the_bot_alone(player):
    assert "Save your bot" in player.post("/bot/challenge").alert
    build(player)
    page = send(player, "x" * 25)
    assert page.soup.select_one("#challenge [role=alert]")
    assert (page.form("challenge").fields["name"], page.soup.h2.text) == ("x" * 25, "Crusher")


def test_sending_it_under_another_nickname_changes_no_link_already_sent(app, player, link):
    player.get("/bot")
    assert send(player, "Zoe").path != link
    assert "Zoe" in Player(app).get(player.page.path).soup.h1.text
    assert "Mia" in Player(app).get(link).soup.h1.text


@on_both_databases
def test_two_versions_of_a_bot_are_told_apart(app, player, link):
    build(player, "paper")
    second = send(player, "Mia").path
    sam = join(app, link, "Sam")
    assert "Version 2" in sam.get(second).text
    sam.submit("join")
    for viewer in (player, sam):
        rows = {row.text for row in viewer.get("/ladder").soup.select("#challenges a")}
        assert rows == {"Mia’s bot, Crusher", "Mia’s bot, Crusher Version 2"}


def test_the_same_bot_under_another_nickname_is_no_new_version(player, link):
    page = send(player, "Mimi")
    assert (page.path != link, "Version" in page.text) == (True, False)
