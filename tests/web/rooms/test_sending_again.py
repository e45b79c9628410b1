"""Forms that arrive twice, because an answer was lost or a button was tapped again."""

import pytest

from tests.databases import on_both_databases
from tests.player import Player

ALREADY_PLAYED = "That round was already played."


def throw_and_keep(room, student, gesture):
    """Throw, and return a function that sends that very form again."""
    fields = student.get().fields("throw") | {"gesture": gesture}
    student.post(f"{room.url}/throw", **fields)
    return lambda **changed: student.post(f"{room.url}/throw", **fields | changed)


def pairs(students):
    across = {
        name: student.get().soup.select(".scoreboard bdi")[1].text for name, student in students.items()
    }
    return [(students[name], students[other]) for name, other in across.items() if name < other]


@on_both_databases
@pytest.mark.parametrize(("path", "typed"), [("/rooms", "title"), ("/groups", "name")])
def test_a_form_makes_one_room_however_often_it_comes(app, player, path, typed):
    form = player.get("/rooms").fields("rooms") | {typed: ""}
    made = player.post(path, **form).path
    assert player.post(path, **form).path == made
    assert len(player.get("/rooms").soup.select(".list li")) == 1

    others = [
        player.post(path, **player.page.fields("rooms")),
        player.post(path, **form | {typed: "Mended"}),
        Player(app).arrive().post(path, once=form["once"]),
        player.post(path),
        player.post(path),
    ]
    assert len({made, *(page.path for page in others)}) == 6
    assert player.post(path, once="nonsense").status == 400


@on_both_databases
@pytest.mark.parametrize("thrower", [0, 2], ids=["first", "last"])
def test_the_retry_of_a_throw_that_split_a_line_up_gets_the_result(room, thrower):
    students = room.join("Ann", "Bob", "Cat")
    room.command("start", activity="line-up")
    earlier = [throw_and_keep(room, student, "rock") for student in students]
    again = [throw_and_keep(room, *each) for each in zip(students, ("rock", "paper", "rock"), strict=True)]
    page = again[thrower]()
    assert (page.alert, page.hook("you"), page.offers("throw")) == (None, "rock", True)
    assert again[thrower](gesture="paper").alert == ALREADY_PLAYED
    assert earlier[thrower]().alert == ALREADY_PLAYED


@pytest.mark.parametrize("final", ["played", "walked over"])
def test_the_retry_of_a_throw_that_won_a_knockout_match_gets_the_result(room, final):
    students = room.named("Ann", "Bob", "Cat", "Dan")
    room.command("start", activity="knockout")
    (finalist, out), (winner, loser) = pairs(students)
    for _ in range(2):
        room.play_round([finalist, out], ["rock", "scissors"])
    if final == "walked over":
        finalist.post(f"{room.url}/leave")
    room.play_round([winner, loser, loser], ["rock", "scissors", "scissors"])
    again = throw_and_keep(room, winner, "rock")
    page = again()
    assert (page.alert, page.offers("throw")) == (None, final == "played")
    assert again(gesture="paper").alert == ALREADY_PLAYED
