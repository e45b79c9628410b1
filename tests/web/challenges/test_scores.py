from collections import Counter

import pytest
from sqlalchemy import func, select

from app.store.database import schema
from app.store.database.sweep import sweep
from app.store.solo import history
from app.web.challenges import views as challenges
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.bots.building import play_on
from tests.web.ladder.climbing import climb, play_echo, rungs


@pytest.fixture
def link(player):
    climb(player, 9)
    return player.submit("challenges", name="Mia").path


@pytest.fixture
def join(app, link):
    def as_player(name):
        friend = Player(app).arrive(link)
        friend.submit("join", name=name)
        return friend

    return as_player


def board(page):
    rows = page.soup.select("[data-entry]")
    return [(row.select_one(".place").text, row["data-entry"], row["data-net"]) for row in rows]


def test_the_link_dares_a_stranger_and_shows_them_no_gestures(app, player, link):
    dare, squares = player.page.soup.select_one("#link")["data-text"].split("\n")
    assert dare == "Mia scored +9 against Echo. Can you?"
    assert (len(squares), squares.count("🟩") - squares.count("🟥")) == (20, 9)
    page = Player(app).get(f"/join?code={link.lower()}")
    assert page.soup.select_one("[property='og:title']")["content"] == dare
    assert board(page) == [("1", "Mia", "9")]
    assert not page.soup.select(".token, [data-you], [data-text]")


@on_both_databases
def test_one_score_makes_one_challenge_and_an_unfinished_try_makes_none(player):
    form = climb(player, 2).fields("challenges")
    link = player.post("/challenges", **form).path
    assert player.post("/challenges").path == link
    player.start("twenty-rounds", "copycat")
    assert player.post("/challenges", **form).path == link
    assert "just finished" in player.post("/challenges").alert
    assert len(player.page.soup.select("#challenges li")) == 1


def test_a_refused_nickname_keeps_the_score(player):
    climb(player, 2)
    assert "too long" in player.submit("challenges", name="x" * 25).alert
    assert board(player.submit("challenges", name="<b>Mia")) == [("1", "<b>Mia", "2")]


@on_both_databases
def test_the_board_follows_live_and_ties_share_a_place(player, join):
    assert player.poll() == 204
    sam = join("Sam")
    assert player.poll() == 200
    assert board(player.get()) == [("1", "Mia", "9")]
    assert "You beat Mia!" in play_echo(sam, 12).text
    assert player.poll() == 200
    assert "tied with Mia" in play_echo(join("Ali"), 9).text
    play_echo(join("Kim"), -1)
    assert board(player.get()) == [
        ("1", "Sam", "12"),
        ("2", "Mia", "9"),
        ("2", "Ali", "9"),
        ("4", "Kim", "-1"),
    ]
    assert rungs(sam)["copycat"]["data-cleared"] == "yes"
    assert "Your score: +12" in sam.page.soup.select_one("#challenges").text


@on_both_databases
def test_a_try_resumes_whatever_happened_in_between(link, join):
    sam = join("Sam")
    form = sam.page.fields("throw")
    seal = sam.throw("rock").hook("seal")
    assert sam.post(f"{link}/throw", gesture="rock", **form).alert is None
    assert "already played" in sam.post(f"{link}/throw", gesture="paper", **form).alert
    sam.start("twenty-rounds", "copycat")
    sam.throw("paper")
    sam.post("/stats/reset")
    page = sam.post(f"{link}/join", name="Sam again")
    assert (page.hook("seal"), "Round 2 of 20" in page.text) == (seal, True)


def test_a_finished_try_takes_no_more_throws_and_its_creator_has_had_theirs(player, link):
    player.post("/stats/reset")
    assert not player.post(f"{link}/join").offers("throw")
    assert board(player.post(f"{link}/throw", gesture="rock", turn=20)) == [("1", "Mia", "9")]


def test_a_try_is_a_match_of_its_own_in_the_history(app, link):
    sam = Player(app).arrive()
    sam.throw("rock")
    sam.post(f"{link}/join")
    sam.throw("rock")
    sam.get("/")
    sam.throw("rock")
    sam.start("single")
    sam.throw("rock")
    rows = [(row["match"], row["format"]) for row in sam.table("/stats.csv")]
    assert rows == [("1", "best-of-3"), ("2", "twenty-rounds"), ("1", "best-of-3"), ("3", "single")]
    assert sam.tallies()["games"] == 4


@on_both_databases
def test_only_the_creator_removes_an_entry_which_gets_no_second_try(player, link, join):
    sam = join("Sam")
    form = sam.page.fields("throw")
    entry = player.get().fields("remove")["entry"]
    assert sam.post(f"{link}/remove", entry=entry).status == 403
    assert "Sam" not in player.submit("remove").text
    for page in (sam.post(f"{link}/join"), sam.post(f"{link}/throw", gesture="rock", **form)):
        assert "Your entry was removed" in page.text
        assert not page.offers("throw")
    assert sam.tallies()["games"] == 0


@on_both_databases
def test_a_taken_nickname_and_a_full_board_are_explained(join, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_ENTRIES", 2)
    assert "is taken here" in join("MIA").page.alert
    assert join("Sam").page.offers("throw")
    assert "the limit is 2 players" in join("Ali").page.alert


@on_both_databases
def test_an_idle_challenge_expires_and_is_swept(player, link, engine, days_later):
    days_later(31)
    assert player.poll() == 200
    assert "No such challenge" in player.get(link).text
    with engine.begin() as connection:
        sweep(connection)
        assert connection.scalar(select(func.count()).select_from(schema.challenge_entries)) == 0


@pytest.mark.parametrize("against", ["paper", "scissors"], ids=["lost", "won"])
def test_a_challenge_leaves_the_solo_page_as_it_was(app, link, against):
    sam = Player(app).arrive()
    sam.start("endless")
    for _ in range(3):
        left = sam.throw("rock", against)
    sam.post(f"{link}/join")
    for gesture in ("rock", "paper", "scissors") * 2:  # each beats Echo's copy of the last
        sam.throw(gesture)
    assert sam.get("/").text == left.text


@on_both_databases
def test_a_best_score_can_be_sent_later_and_once(player):
    for net in (3, 9, -2):
        climb(player, net)
    player.start("single")
    assert not rungs(player)["looper"].select("a")
    assert "You scored +9 against Echo." in player.get(rungs(player)["copycat"].a["href"]).text
    assert "too long" in player.submit("challenges", name="x" * 25).alert
    form = player.page.fields("challenges")
    page = player.submit("challenges", name="Mia")
    assert board(page) == [("1", "Mia", "9")]
    squares = page.soup.select_one(".squares").text
    assert (len(squares), squares.count("🟩") - squares.count("🟥")) == (20, 9)
    assert player.post("/challenges", **form, name="Mia").path == page.path


def test_a_best_score_that_was_sent_already_leads_to_its_challenge(player, link):
    player.start("best-of-3")
    assert player.post("/challenges", opponent="copycat").path == link


def test_a_score_that_was_sent_from_the_ladder_makes_no_second_challenge_from_its_own_page(player):
    form = climb(player, 9).fields("challenges")
    link = player.post("/challenges", opponent="copycat", name="Mia").path
    assert player.post("/challenges", **form, name="Mia").path == link
    player.start("best-of-3")
    player.post("/challenges", **form, name="Mia")
    assert len(player.get("/ladder").soup.select("#challenges li")) == 1


def test_a_score_whose_rounds_are_gone_cannot_be_sent(player, monkeypatch):
    monkeypatch.setattr(history, "KEPT_ROUNDS", 19)
    climb(player, 9)
    assert "Play this rival again" in player.get(rungs(player)["copycat"].a["href"]).alert
    assert "Play this rival again" in player.post("/challenges", opponent="copycat").alert
    assert player.post("/challenges", opponent="random").status == 400
    assert player.get("/challenges/new/nobody").status == 404


@on_both_databases
def test_sending_a_score_again_mends_its_nickname(player, link, join):
    def send_as(name):
        player.get("/again")
        return player.submit("challenges", name=name)

    sam = join("Sam")
    assert "is taken here" in send_as("sam").alert
    page = send_as("MIA")
    assert (page.path, board(page)) == (link, [("1", "MIA", "9")])
    assert sam.get().soup.title.text == "MIA scored +9 against Echo. Can you?"
    assert board(send_as("")) == [("1", "MIA", "9")]


@on_both_databases
def test_everyone_sees_their_place_and_only_the_first_gets_confetti(player, link, join):
    def places(who):
        return who.get(link).hook("standing"), who.get("/ladder").hook("standing")

    assert "Nobody else has finished yet." in player.get("/ladder").text
    sam, kim = join("Sam"), join("Kim")
    assert play_echo(sam, 12).soup.select("#result.final")
    assert (places(player), places(sam), places(kim)) == (("2/2", "2/2"), ("1/2", "1/2"), (None, None))
    kim.get(link)
    play_echo(kim, 15)
    assert places(sam) == ("2/3", "2/3")
    assert not sam.get(link).soup.select("#result.final")
    assert "Your place: 2 of 3" in sam.page.soup.select_one("#result").text


def test_a_friends_share_text_opens_as_the_links_preview_does(join):
    page = play_echo(join("Sam"), 12)
    dare, own, _squares = page.soup.select_one("#link")["data-text"].split("\n")
    assert dare == page.soup.select_one("[property='og:title']")["content"]
    assert (dare.startswith("Mia"), own) == (True, "My score: +12")


def test_a_reset_in_mid_challenge_merges_it_with_no_other_match(link, join):
    sam = join("Sam")
    play_on(sam, ["rock"] * 10)
    sam.post("/stats/reset")
    climb(sam, 8)
    sam.get(link)
    play_on(sam, ["rock"] * 10)
    assert list(Counter(row["match"] for row in sam.table("/stats.csv")).values()) == [20, 10]
    assert sam.post("/challenges", opponent="copycat", name="Sam").soup.select_one("[data-net='8']")
