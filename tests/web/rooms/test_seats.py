"""Seats whose players are away, have left, or have been removed."""

from datetime import UTC, datetime

import pytest

from app.store import clock
from tests.databases import on_both_databases
from tests.player import Player


def row_of(room, name):
    rows = room.host.get(f"{room.url}/manage").soup.select("#players li")
    return next(row for row in rows if row.bdi and row.bdi.text == name)


@on_both_databases
@pytest.mark.parametrize("came_and_went_since", [False, True])
def test_a_removed_student_cannot_take_a_freed_seat(room, came_and_went_since):
    ana, rude = room.join("Ana", "Rude")
    room.press("Remove Rude", on="/manage")
    if came_and_went_since:
        rude.post(f"{room.url}/join", name="Polite")
        rude.post(f"{room.url}/leave")
    room.command("settings", locked="yes")
    room.press("Free Ana", on="/manage")
    assert "I am Ana" not in rude.get().text
    for locked in ("yes", "no"):
        room.command("settings", locked=locked)
        assert "You’re in, Ana" not in rude.post(f"{room.url}/join", name="Ana").text
    assert "You’re in, Ana" in ana.get().text


@on_both_databases
def test_the_host_and_its_last_holder_are_told_that_a_freed_seat_was_taken(app, room):
    (ana,) = room.join("Ana")
    room.press("Free Ana", on="/manage")
    other = Player(app).arrive(room.url)
    assert "Seat taken" not in row_of(room, "Ana").text
    assert not other.page.soup.select_one("#seat-taken")

    other.submit("join", name="Ana")
    assert (room.host.poll(), "Seat taken" in row_of(room, "Ana").text) == (200, True)
    assert "tell the host" in ana.get().soup.select_one("#seat-taken").text

    room.press("Free Ana", on="/manage")
    assert "You’re in, Ana" in ana.post(f"{room.url}/join", name="Ana").text
    assert other.get().offers("join")


@on_both_databases
def test_a_champion_who_is_marked_away_stays_champion_and_is_left_out_of_the_next_draw(room):
    ann, bob = room.join("Ann", "Bob")
    room.command("start", activity="knockout")
    for _ in range(2):
        room.play_round([ann, bob], ["paper", "rock"])
    (cat,) = room.join("Cat")
    before, _page = room.rows(), ann.get()
    room.press("Mark away: Ann", on="/manage")
    assert (ann.poll(), ann.get().offers("back"), "Away" in row_of(room, "Ann").text) == (200, True, True)
    assert (room.projector().hook("champion"), room.rows()) == ("Ann", before)

    assert "Ann" not in room.command("start", activity="knockout").soup.select_one("#bracket").text
    assert [student.get().offers("throw") for student in (ann, bob, cat)] == [False, True, True]
    assert room.host.get(f"{room.url}?activity=1").hook("champion") == "Ann"


@pytest.mark.parametrize("by", ["host", "student"])
def test_whoever_comes_back_joins_an_experiment_as_a_latecomer(room, by):
    (ann,) = room.join("Ann")
    room.press("Mark away: Ann", on="/manage")
    room.experiment()
    assert not ann.get().offers("throw")
    for _ in range(2):
        if by == "host":
            room.command("away", seat=row_of(room, "Ann").button["value"], away="no")
        else:
            ann.post(f"{room.url}/back")
    assert (ann.get().offers("throw"), ann.page.offers("back")) == (True, False)


def test_being_marked_away_spoils_no_throw_and_a_throw_ends_it(room):
    ann, _bob = room.join("Ann", "Bob")
    room.command("start", activity="knockout")
    ann.get()
    room.press("Mark away: Ann", on="/manage")
    assert ann.throw("rock").alert is None
    assert "Away" not in row_of(room, "Ann").text


def test_only_the_host_marks_a_player_away_and_only_a_player_comes_back(app, room):
    (ann,) = room.join("Ann")
    assert ann.post(f"{room.url}/away", seat=1).status == 403
    assert Player(app).arrive(room.url).post(f"{room.url}/back").status == 403
    assert room.command("away", seat=99).status == 400


@pytest.mark.parametrize("activity", ["knockout", "line-up"])
def test_a_name_on_an_old_result_can_be_removed_and_then_shows_nowhere(room, activity):
    rude, ann = room.join("Rude", "Ann")
    room.command("start", activity=activity)
    for _ in range(2 if activity == "knockout" else 1):
        room.play_round([rude, ann], ["paper", "rock"])
    rude.post(f"{room.url}/leave")
    room.experiment()
    assert "Rude" in room.host.get(f"{room.url}?activity=1").text
    pages = [room.press("Remove Rude", on="/manage"), room.host.get(f"{room.url}?activity=1"), ann.get()]
    assert ["Rude" in page.response.text for page in pages] == [False] * 3


def test_a_removed_name_of_one_character_does_not_stay_on_manage(room):
    room.join("💩")
    room.press("Remove 💩", on="/manage")
    assert "💩" not in room.host.get(f"{room.url}/manage").response.text


def test_without_scripts_an_activitys_date_says_that_it_is_utc(room, monkeypatch):
    began = datetime.fromtimestamp(clock.now(), UTC).replace(hour=22, minute=50, second=0)
    monkeypatch.setattr(clock, "now", lambda: int(began.timestamp()))
    for page in (room.experiment(), room.host.get(f"{room.url}/manage")):
        assert page.soup.time["datetime"] == began.isoformat()
        assert page.soup.time.text == f"{began:%b} {began.day}, {began.year} UTC"


def test_undo_never_doubles_a_nickname_that_was_freed_for_a_while(room):
    room.join("Ann")
    seat = room.host.get(f"{room.url}/manage").soup.select_one("[aria-label='Remove Ann']")["value"]
    room.command("remove", seat=seat)
    room.command("free", seat=seat)
    room.join("Ann")
    room.command("free", seat=seat, freed="no")
    assert room.command("restore", seat=seat).alert == "Someone else has taken that nickname since."
