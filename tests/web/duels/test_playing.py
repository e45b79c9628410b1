import re

import pytest

from app.game.rules import GESTURES
from tests.databases import on_both_databases
from tests.player import Page, Player
from tests.web.duels.moves import finish, play_round


def test_the_creator_gets_a_link_a_qr_code_and_the_buttons(creator, link):
    assert re.fullmatch(r"/d/\w{12}", link)
    assert creator.page.soup.select_one("#link")["value"] == f"http://localhost{link}"
    assert creator.page.soup.select_one(".qr svg path")
    assert creator.page.offers("throw")


def test_a_chat_preview_names_the_challenger_and_leaves_the_seat_free(app, creator, link):
    crawler = app.test_client(use_cookies=False)
    assert crawler.head(link).status_code == 200
    assert (
        Page(crawler.get(link)).soup.find("meta", property="og:title")["content"].startswith("Zoë challenges")
    )
    assert creator.poll() == 204
    assert Player(app).get(link.lower() + ".").offers("join")


def test_the_creator_cannot_take_the_second_seat(app, creator, link):
    assert "Send this to a friend" in creator.post(f"{link}/join").text
    assert Player(app).get(link).offers("join")


def test_nicknames_are_generated_remembered_limited_and_plain_text(app, creator, friend):
    assert "<b>李雷</b>" in creator.get().text
    assert friend.get("/duels").soup.select_one("[name=name]")["value"] == "<b>李雷</b>"
    assert "24 characters" in friend.submit("duels", name="x" * 25).alert
    newcomer = Player(app).arrive()
    first = newcomer.post("/duels", name=" \ufe0f").soup.title.text
    assert newcomer.post("/duels").soup.title.text == first
    assert "李雷" not in friend.post("/duels", name="").soup.title.text
    assert re.match(r"[A-Z]\w+ [A-Z]\w+ challenges", first)


def test_the_creator_can_throw_first_and_the_friend_days_later(app, creator, link, days_later):
    assert not creator.throw("rock").offers("throw")
    days_later(29)
    friend = Player(app).arrive(link)
    friend.submit("join")
    assert friend.throw("paper").round == ("paper", "rock", "win")
    days_later(29)
    assert (creator.poll(), creator.get().round) == (200, ("rock", "paper", "loss"))


@pytest.mark.parametrize("thrower", [0, 1])
def test_a_hidden_throw_looks_the_same_whichever_it_is(app, thrower, monkeypatch):
    seen = set()
    for gesture in GESTURES:
        players = [Player(app).arrive() for _ in range(3)]
        link = players[0].post("/duels", name="One").path
        players[1].post(f"{link}/join", name="Two")
        players.pop(thrower).post(f"{link}/throw", turn=0, gesture=gesture)
        paths = (link, players[0].get(link).hook("live"), "/duels", "/stats", "/stats.csv")
        responses = [viewer.client.get(path) for viewer in players for path in paths]
        everything = "".join(f"{response.status}{response.headers}{response.text}" for response in responses)
        seen.add(re.sub(rf'{link[3:]}|name="(csrf_token|once)" value="[^"]*"', "", everything))
    assert len(seen) == 1


def test_the_first_gesture_of_a_round_stands(creator, friend, link):
    creator.throw("rock")
    for turn in (0, 1):
        creator.post(f"{link}/throw", turn=turn, gesture="paper")
    assert friend.throw("scissors").round == ("scissors", "rock", "loss")
    assert creator.post(f"{link}/throw", turn=0, gesture="paper").offers("throw")


def test_a_wrong_entry_is_asked_again_even_in_best_of_3(creator, friend, link):
    assert "Towel" in creator.throw("Towel").alert
    assert creator.post(f"{link}/throw", turn=0, randomise="yes").status == 400
    creator.get(link)
    assert friend.poll() == 204
    assert "you threw rock" in creator.throw(" R ").text


def test_a_quick_opponent_hides_no_reveal(creator, friend):
    creator.throw("rock")
    friend.throw("paper")
    friend.throw("rock")
    page = creator.get()
    assert page.round == ("rock", "paper", "loss")
    assert "has thrown" in page.text


def test_a_third_person_watches_and_cannot_act(app, creator, link):
    late, friend = Player(app).arrive(link), Player(app).arrive(link)
    friend.submit("join")
    assert "took the seat" in late.submit("join").alert
    play_round(creator, friend, "rock", "scissors")
    assert late.get().round == ("rock", "scissors", "win")
    assert not late.page.soup.select("main form")
    for action in ("throw", "rematch", "leave"):
        assert late.post(f"{link}/{action}", turn=1, gesture="rock").status == 403


@on_both_databases
def test_a_rematch_needs_both_and_keeps_the_head_to_head(creator, friend, link):
    finish(creator, friend)
    assert (creator.page.hook("verdict"), friend.page.hook("verdict")) == ("win", "loss")
    old_form = creator.page.fields("rematch")
    assert creator.submit("rematch").hook("score") == "3-0"
    assert creator.post(f"{link}/rematch", **old_form).hook("score") == "3-0"
    assert "wants a rematch" in friend.get().text
    assert friend.submit("rematch").hook("score") == "0-0"
    assert "Last match ended 3–0 with Rock v Scissors" in creator.get().text
    finish(creator, friend)
    assert creator.post(f"{link}/rematch", **old_form).offers("rematch")
    assert [figure.text for figure in friend.page.soup.select("#head-to-head dd")] == ["2", "0", "2", "0"]
    assert creator.tallies()["games"] == 0


@pytest.mark.parametrize(("format", "rounds"), [("single", 1), ("first-to-2", 2), ("best-of-3", 3)])
def test_each_format_ends_when_it_should(app, player, format, rounds):
    friend = Player(app).arrive(player.post("/duels", format=format).path)
    friend.submit("join")
    for _ in range(rounds):
        play_round(player, friend, "paper", "rock")
    assert player.page.hook("verdict") == "win"


def test_leaving_tells_the_other_side(creator, friend, link):
    assert "Your duels" not in creator.submit("leave").text
    assert friend.poll() == 200
    assert "Zoë left the duel" in friend.post(f"{link}/throw", turn=0, gesture="rock").text
    assert not friend.page.offers("throw")


def test_a_challenge_that_was_called_off_cannot_be_joined(app, creator, link):
    late = Player(app).arrive(link)
    creator.submit("leave")
    assert "The duel is off" in late.submit("join").text


def test_the_list_says_whose_turn_it_is(creator, friend, link):
    creator.throw("rock")
    assert "Waiting for them" in creator.get("/duels").text
    assert "Your turn" in friend.get("/duels").soup.find("a", href=link).parent.text


@on_both_databases
def test_an_idle_duel_expires_and_its_link_offers_a_new_one(creator, link, days_later):
    days_later(31)
    assert creator.poll() == 200
    for path in (link, "/d/nonsense", "/d/%00"):
        page = creator.get(path)
        assert (page.status, page.soup.main.a["href"]) == (404, "/duels")
        assert "expired" in page.text


def test_titles_and_previews_isolate_names(app, player):
    link = player.post("/duels", name="ليلى").path
    friend = Player(app).arrive(link)
    for page in (friend.page, friend.submit("join", name="7 Kim")):
        for title in (page.soup.title.text, page.soup.find(property="og:title")["content"]):
            assert "\u2068ليلى\u2069 " in title
    assert "\u20687 Kim\u2069" in friend.page.soup.title.text
