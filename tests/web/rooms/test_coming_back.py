"""A student is one row in the roster, whatever happens to their browser. Nobody gets more than that."""

import pytest

from tests.databases import on_both_databases
from tests.player import Player
from tests.web.rooms.conftest import Classroom


@pytest.fixture
def dee(room):
    """Dee has played 4 of a homework's 6 rounds."""
    room.experiment(homework="yes", rounds=6)
    (dee,) = room.join("Dee")
    for _ in range(4):
        dee.throw("rock")
    return dee


def roster(room):
    return [(row["player"], int(row["rounds_played"])) for row in room.host.table(f"{room.url}/roster.csv")]


def at_the_door(room, name, **fields):
    stranger = Player(room.app).arrive(room.url)
    stranger.post(f"{room.url}/join", name=name, **fields)
    return stranger


def is_seated(player):
    return player.page.offers("throw")


@on_both_databases
@pytest.mark.parametrize("fields", [{}, {"name": "Other"}])
def test_whoever_left_gets_their_seat_back_even_in_a_locked_room(room, dee, fields):
    dee.post(f"{room.url}/leave")
    room.command("settings", locked="yes")
    dee.get()
    dee.submit("join", **fields)
    dee.throw("rock")
    assert roster(room) == [("Dee", 5)]


@on_both_databases
@pytest.mark.parametrize("way_out", ["leave", "new-player"])
def test_a_nickname_brings_back_a_seat_that_was_left_after_one_question(room, dee, way_out):
    dee.post(f"{room.url}/{way_out}")
    again = at_the_door(room, " DEE ")
    assert again.page.soup.h1.text == "Are you Dee, who has played 4 of 6 rounds?"
    assert roster(room) == [("Dee", 4)]
    again.submit("join", same="yes")
    again.throw("rock")
    assert roster(room) == [("Dee", 5)]
    assert "Dee Seat taken" in room.host.get(f"{room.url}/manage").text


def test_no_asks_for_another_nickname(room, dee):
    dee.post(f"{room.url}/leave")
    other = at_the_door(room, "Dee")
    page = other.get(room.url + other.page.soup.find("a", string="No")["href"])
    assert (page.form("join").fields["name"], "choose another" in page.text) == ("", True)


@pytest.mark.parametrize("why", ["held", "locked", "removed", "asker was removed", "a host's"])
def test_a_nickname_alone_takes_no_other_seat(room, dee, why):
    (asker,), name = room.join("Rude"), "Dee"
    asker.post(f"{room.url}/new-player") if why != "asker was removed" else room.press(
        "Remove Rude", "/manage"
    )
    if why == "a host's":
        room.host.post(f"{room.url}/join", name=(name := "Teacher"))
        room.host.post(f"{room.url}/leave")
    if why != "held":
        dee.post(f"{room.url}/leave")
        room.command("free", seat="all")
    if why == "locked":
        room.command("settings", locked="yes")
    if why == "removed":
        room.press("Remove Dee", on="/manage")
    page = asker.post(f"{room.url}/join", name=name, same="yes")
    assert (is_seated(asker), "ask the host to free your seat" in page.text) == (False, True)


def test_a_nickname_brings_nothing_but_its_seat(room, dee):
    elsewhere = Classroom(room.app).url
    dee.post(f"{elsewhere}/join", name="Dee")
    dee.post("/throw", turn=0, gesture="rock")
    dee.post(f"{room.url}/leave")
    other = at_the_door(room, "Dee", same="yes")
    assert (is_seated(other), other.tallies()["games"], other.get(elsewhere).offers("join")) == (
        True,
        0,
        True,
    )


@on_both_databases
def test_freeing_every_seat_lists_none_and_ends_for_whoever_plays_on(room, dee):
    (eve,) = room.join("Eve")
    room.command("free", seat="all")
    assert "Dee" not in Player(room.app).get(room.url).text
    eve.get()
    eve.throw("rock")
    assert [is_seated(at_the_door(room, name, same="yes")) for name in ("Dee", "Eve")] == [True, False]
    assert roster(room) == [("Dee", 4), ("Eve", 1)]


@on_both_databases
@pytest.mark.parametrize("by", ["player", "host"])
def test_a_seat_that_was_taken_goes_back_and_its_taker_has_no_claim_to_it(room, dee, by):
    room.command("free", seat="all")
    taker = at_the_door(room, "Dee", same="yes")
    assert "moved to another device" in dee.get().text
    if by == "player":
        dee.submit("join")
    else:
        room.press("Give the seat of Dee back to the browser that had it before", on="/manage")
    assert dee.get().offers("throw")
    for fields in ({}, {"name": "Dee", "same": "yes"}):
        taker.post(f"{room.url}/join", **fields)
        assert (dee.get().offers("throw"), roster(room)[0]) == (True, ("Dee", 4))


def test_with_generated_names_a_student_says_that_they_were_here_before(room):
    room.command("settings", generated_names="yes")
    room.experiment(homework="yes")
    first = at_the_door(room, "")
    ((name, _rounds),) = roster(room)
    assert first.post(f"{room.url}/leave").offers("new-player")
    assert at_the_door(room, "Nobody", before="yes").page.alert == "No free seat has that nickname."
    again = at_the_door(room, name, before="yes")
    again.submit("join", same="yes")
    assert (is_seated(again), len(roster(room))) == (True, 1)


@on_both_databases
def test_a_seat_that_was_held_through_an_earlier_tunnel_comes_back_by_itself(make_app):
    def start(name):
        app = make_app(TUNNEL=True, BASE_URL=f"https://{name}.example")
        room.app = app
        return app

    room = Classroom(make_app())
    room.experiment(homework="yes")
    start("monday")
    room.join("Dee")[0].throw("rock")
    assert not is_seated(at_the_door(room, "Dee", same="yes"))
    start("tuesday")
    assert is_seated(at_the_door(room, "Dee", same="yes"))
    assert not is_seated(at_the_door(room, "Dee", same="yes"))
    assert roster(room) == [("Dee", 1)]


def test_whoever_left_is_still_counted_on_the_projector(room, dee):
    dee.throw("rock")
    dee.throw("rock")
    dee.submit("new-player")
    page = room.projector()
    assert ("1 of 1 finished" in page.text, "Dee" in page.soup.select_one("#slide-standings").text) == (
        True,
        True,
    )
    assert not page.soup.select("button[form=end]")  # only the one that asks first


def test_starting_after_a_homework_asks_first_and_says_who_has_not_finished(room, dee):
    room.command("end")
    page = room.experiment()
    assert [name.text for name in page.soup.select("#anyway li")] == ["Dee"]
    assert "Activity 2" in room.host.submit("start").text


def test_a_latecomer_to_an_ended_homework_is_given_advice_and_no_answer(room):
    room.experiment(homework="yes", opponent="counter")
    room.join("Early")[0].throw("rock")
    habit = room.command("end").soup.select_one(".habit").text
    (late,) = room.join("Late")
    page = late.page
    assert late.table(f"{room.url}/class.csv") == []
    assert ("ask your teacher to reopen" in page.text, habit in page.text) == (True, False)


def test_a_seat_that_is_given_back_to_a_player_who_is_gone_goes_by_nickname_again(room, dee):
    dee.submit("new-player")
    at_the_door(room, "Dee", same="yes")
    room.press("Give the seat of Dee back to the browser that had it before", on="/manage")
    assert is_seated(at_the_door(room, "Dee", same="yes"))


def test_the_host_of_a_locked_room_can_free_a_left_seat_for_someone_who_left_another(room, dee):
    (second,) = room.join("Dee2")
    for student in (dee, second):
        student.post(f"{room.url}/leave")
    room.command("settings", locked="yes")
    room.press("Free Dee", on="/manage")
    second.post(f"{room.url}/join", name="Dee")
    second.throw("rock")
    assert roster(room) == [("Dee", 5), ("Dee2", 0)]
