"""Corners of a room that a class finds sooner or later."""

import pytest

from tests.databases import on_both_databases
from tests.player import Player


def test_one_of_only_two_strangers_is_named_only_once_the_round_is_over(room):
    ann, bob = room.join("Ann", "Bob")
    room.experiment(opponent="stranger")
    room.throw(bob, "rock")
    assert "Bob" not in ann.get().response.text
    assert "Your partner in that round: Bob" in ann.throw("paper").text


def test_a_phone_calls_the_gestures_random_where_nobody_chose_one(room):
    (ann,) = room.join("Ann")
    room.experiment(rounds=1)
    ann.get()
    ann.submit("throw", randomise="yes")
    room.command("end")
    page = ann.get()
    assert "Chosen gestures" not in page.text
    assert page.chart("Random gestures") == page.chart("Random gestures", 1)


def test_a_digit_that_python_cannot_read_is_asked_again(room):
    assert "whole number" in room.experiment(rounds="\U00011de1").alert


def test_undo_never_doubles_a_nickname_that_was_freed_for_a_while(room):
    room.join("Ann")
    seat = room.host.get(f"{room.url}/manage").soup.select_one("[aria-label='Remove Ann']")["value"]
    room.command("remove", seat=seat)
    room.command("free", seat=seat)
    room.join("Ann")
    room.command("free", seat=seat, freed="no")
    assert room.command("restore", seat=seat).alert == "Someone else has taken that nickname since."


@pytest.mark.parametrize(
    ("action", "fields"), [("reveal", {"step": "counts"}), ("wall", {"show": "standings"})]
)
@on_both_databases
def test_a_projector_that_went_back_to_an_earlier_experiment_follows_the_next_start(room, action, fields):
    room.experiment(hidden="yes")
    room.experiment(anyway="yes")
    earlier = room.command(action, number=1, **fields)
    assert "Activity 1" in earlier.soup.select_one("#caption").text
    room.experiment(anyway="yes")
    assert "Activity 3" in room.host.get(earlier.response.request.full_path).soup.select_one("#caption").text


@on_both_databases
def test_the_joining_screen_shows_arrivals_while_the_results_are_paused(room):
    room.experiment()
    room.command("wall", paused="yes")
    room.command("wall", number=0)
    room.join("Ann")
    assert room.host.poll() == 200


def test_a_groups_creator_who_starts_an_experiment_can_get_back_to_its_controls(app):
    creator = Player(app).arrive("/duels")
    url = creator.submit("groups", name="Mia").path.removesuffix("/play")
    page = creator.post(f"{url}/start", activity="experiment")
    assert page.soup.select_one(f"main a[href='{url}']")
    assert not page.offers("forfeit")


def test_whoever_is_drawn_first_among_the_absent_is_not_told_that_they_went_last(room):
    students = room.join("Ann", "Bob")
    everyone = room.command("start", activity="line-up").soup.select_one("#forfeit-all")["value"]
    room.command("forfeit", seats=everyone)
    first, last = sorted((student.get() for student in students), key=lambda page: page.hook("place"))
    assert ("went last" in first.text, "went last" in last.text) == (False, True)


@pytest.mark.parametrize("activity", ["line-up", "knockout"])
def test_a_rude_nickname_can_be_taken_off_the_projector_after_its_player_has_left(room, activity):
    rude, _ann = room.join("Rude", "Ann")
    room.command("start", activity=activity)
    rude.post(f"{room.url}/leave")
    assert "Rude" in room.projector().text
    assert "Rude Has left" in room.host.get(f"{room.url}/manage").text
    room.press("Remove Rude", on="/manage")
    assert "Rude" not in room.projector().response.text

    seat = room.host.get(f"{room.url}/manage").soup.select_one("[form=restore]")["value"]
    assert room.command("restore", seat=seat).soup.select_one("#players h2").text == "1 player"
    assert "Rude" in room.projector().text


def test_the_joining_screen_gives_way_when_the_host_chooses_a_chart(room):
    room.experiment()
    joining = room.command("wall", number=0).response.request.full_path
    assert room.host.get(joining).soup.select_one("#doorway")
    room.command("wall", show="standings")
    assert room.host.get(joining).soup.select_one("#slide-standings:not([hidden])")


def test_a_comparison_on_the_projector_gives_way_to_the_next_activity(room):
    room.experiment()
    room.experiment(anyway="yes")
    room.command("end")
    link = room.command("wall", a=1, b=2).response.request.full_path
    poll = room.host.get(link).hook("live")
    room.experiment()
    assert poll
    assert room.host.client.get(poll).status_code == 200
    assert room.host.get(link).path == room.url
