import re

import pytest

from tests.databases import on_both_databases
from tests.player import Player


def order(page):
    return [place.get_text(" ", strip=True) for place in page.soup.select(".order li")]


@pytest.fixture
def creator(app):
    creator = Player(app).arrive("/duels")
    creator.submit("groups", name="Mia")
    return creator


@pytest.fixture
def friends(app, creator):
    link = creator.page.soup.select_one("#link")["value"]
    friends = [Player(app).arrive(link) for _ in "12"]
    for friend, name in zip(friends, ("Bo", "Cy"), strict=True):
        friend.submit("join", name=name)
    return friends


def play(players, gestures):
    for player, gesture in zip(players, gestures, strict=True):
        player.get()
        player.throw(gesture)


def test_one_tap_gives_a_link_and_a_qr_code_with_the_creator_seated(creator):
    assert re.fullmatch(r"/r/\w{6}/play", creator.page.path)
    assert creator.page.soup.select_one(".qr svg")
    assert creator.page.soup.select_one(".names").text.strip() == "Mia"
    assert "at least 2" in creator.submit("start").alert
    assert creator.get("/rooms").soup.select_one(".list a")["href"].endswith("/play")


@on_both_databases
def test_a_group_is_put_in_order_twice_from_the_creators_phone(creator, friends):
    bo, cy = friends
    assert (creator.poll(), bo.page.offers("start")) == (200, False)
    home = creator.get().path
    assert creator.submit("start").path == home
    play([creator, bo, cy], ["rock", "rock", "scissors"])
    assert (cy.page.hook("place"), cy.page.hook("champion"), bo.poll()) == ("3", None, 200)
    page = bo.get()
    assert [pile.get_text(" ", strip=True) for pile in page.soup.select(".piles li")] == [
        "Rock ×2 Mia · Bo",
        "Scissors ×1 Cy",
    ]
    assert (page.hook("place"), "Playing for places 1 to 2" in page.text) == (None, True)
    play([creator, bo], ["rock", "paper"])
    pages = [player.get() for player in (creator, bo, cy)]
    assert [(page.hook("place"), page.hook("champion")) for page in pages] == [
        ("2", "Bo"),
        ("1", "Bo"),
        ("3", "Bo"),
    ]
    assert order(pages[2]) == ["1 Bo", "2 Mia", "3 Cy"]
    assert creator.submit("start").offers("throw")
    assert (cy.poll(), cy.get().hook("place"), cy.page.hook("outcome")) == (200, None, None)


def test_whoever_leaves_goes_last_and_is_not_waited_for_again(creator, friends):
    bo, cy = friends
    creator.get()
    creator.submit("start")
    play([creator, bo], ["rock", "paper"])
    cy.get()
    assert cy.submit("leave").hook("place") == "3"
    assert order(creator.get()) == ["1 Bo", "2 Mia", "3 Cy"]
    assert "Playing for places 1 to 2" in creator.submit("start").text


def test_the_creator_forfeits_the_absent_from_their_phone(creator, friends):
    bo, cy = friends
    creator.get()
    creator.submit("start")
    play([bo, creator], ["rock", "paper"])
    page = creator.submit("forfeit", seats=creator.page.soup.select_one("#forfeit-all")["value"])
    assert (page.path.endswith("/play"), page.hook("place")) == (True, "1")
    assert (cy.poll(), "You were away" in cy.get().text) == (200, True)


def test_a_throw_on_its_way_while_someone_leaves_still_counts(creator, friends):
    bo, cy = friends
    creator.get()
    creator.submit("start")
    cy.get(), bo.get()
    cy.submit("leave")
    assert "you threw rock" in bo.throw("rock").text


def test_any_room_can_run_one_with_the_order_filling_in_on_the_projector(room):
    students = room.join("A", "B", "C", "D")
    room.command("start", activity="line-up")
    (late,) = room.join("Late")
    assert (late.page.offers("throw"), "in the next one" in late.page.text) == (False, True)
    room.play_round(students, ["rock", "rock", "scissors", "paper"])
    assert (order(room.projector()), room.host.page.hook("champion")) == (["1 D", "2 …", "3 …", "4 C"], "D")
    assert (late.poll(), late.get().hook("champion"), late.page.hook("place")) == (200, "D", None)
    room.play_round(students[:2], ["rock", "paper"])
    columns = "activity match player opponent round gesture opponent_gesture outcome counted place".split()
    assert [",".join(row[name] for name in columns) for row in room.rows()] == [
        "line-up,1,A,,1,rock,,tie,true,3",
        "line-up,1,B,,1,rock,,tie,false,2",
        "line-up,1,C,,1,scissors,,loss,false,4",
        "line-up,1,D,,1,paper,,win,false,1",
        "line-up,2,A,,2,rock,,loss,true,3",
        "line-up,2,B,,2,paper,,win,false,2",
    ]
    room.command("start", activity="line-up")
    assert late.get().offers("throw")


def test_a_big_table_gets_counts_without_names_and_no_news_until_the_last_throw(room):
    students = room.join(*(f"P{number}" for number in range(9)))
    room.command("start", activity="line-up")
    room.play_round(students[:-1], ["rock"] * 4 + ["paper"] * 4)
    assert (students[0].poll(), room.rows()) == (204, [])
    page = room.throw(students[-1], "paper")
    assert [pile.get_text(" ", strip=True) for pile in page.soup.select(".piles li")] == [
        "Rock ×4",
        "Paper ×5",
    ]
    assert students[0].poll() == 200


def test_a_refused_nickname_is_kept_beside_its_own_form(player):
    player.get("/duels")
    page = player.submit("groups", name="x" * 25)
    assert page.soup.select_one("#new-group [role=alert]")
    assert page.soup.select_one("#new-group [name=name]")["value"] == "x" * 25


def test_whoever_is_drawn_first_among_the_absent_is_not_told_that_they_went_last(room):
    students = room.join("Ann", "Bob")
    everyone = room.command("start", activity="line-up").soup.select_one("#forfeit-all")["value"]
    room.command("forfeit", seats=everyone)
    first, last = sorted((student.get() for student in students), key=lambda page: page.hook("place"))
    assert ("went last" in first.text, "went last" in last.text) == (False, True)
