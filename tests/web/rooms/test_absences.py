"""Students who are away from an experiment, or leave it."""

import pytest

from tests.databases import on_both_databases


def standings(room):
    return [row.get_text(" ", strip=True) for row in room.projector().soup.select(".standings tr:has(td)")]


def replace_form(room, name):
    """What the host's browser would send, were they to press Replace on the page as it is now."""
    page = room.projector()
    row = page.soup.select_one("#waiting-for").find("bdi", string=name).find_parent("li")
    return page.fields("replace") | {"seat": row.select_one(".confirm button")["value"]}


def offers_verdict(room):
    return bool(room.projector().soup.select("#summary button"))


def leave(student):
    student.get()
    student.submit("new-player")


@on_both_databases
def test_the_standings_stay_as_they_ended(room):
    ann, bob, early, undone, idle = room.join("Ann", "Bob", "Early", "Undone", "Idle")
    room.experiment(rounds=1)
    room.play_round([ann, bob, early, undone], "rpsr")
    leave(early)
    seat = room.projector().soup.select_one("#waiting-for").find("bdi", string="Undone").parent["id"]
    for action in ("remove", "restore"):
        room.command(action, seat=seat.removeprefix("playing-"))
    before = standings(room)
    assert sorted(row.split()[0] for row in before) == ["Ann", "Bob", "Early", "Idle", "Undone"]
    room.command("end")
    for student in (ann, undone, idle):
        leave(student)
    assert standings(room) == before
    room.press("Remove Bob", on="/manage")
    assert standings(room) == [row.replace("Bob", "Removed player") for row in before]


def test_replace_from_the_last_activitys_page_does_nothing(room):
    students = room.join("Ann", "Bob")
    room.experiment(opponent="classmate")
    stale = replace_form(room, "Bob")
    room.experiment(opponent="classmate", anyway="yes")
    for form in (stale, {"seat": stale["seat"], "latest": stale["latest"]}):
        room.command("replace", **form)
        assert [student.get().hook("seal") for student in students] == [None, None]


def test_replace_spares_whoever_has_thrown_since_and_counts_once(room):
    ann, bob, _ = room.join("Ann", "Bob", "Cat")
    room.experiment(opponent="trio")
    form = replace_form(room, "Bob")
    room.throw(bob, "rock")
    room.command("replace", **form)
    assert "away" not in ann.get().text
    form = replace_form(room, "Ann")
    room.command("replace", **form)
    assert "You were away" in ann.get().text
    room.command("replace", **form)
    assert ann.poll() == 204


def test_those_who_finish_keep_their_place_in_the_list(room):
    ann, _ = room.join("Ann", "Bob")
    room.experiment(rounds=1)
    room.throw(ann, "rock")
    listed = room.projector().soup.select("#waiting-for li")
    assert [row.get_text(" ", strip=True) for row in listed] == ["Ann 1/1", "Bob 0/1"]


def test_the_verdict_is_offered_once_all_but_the_replaced_have_finished(room):
    present, absent = room.join("Present", "Absent")
    room.experiment(opponent="classmate", rounds=2)
    room.command("replace", **replace_form(room, "Absent"))
    room.throw(present, "rock")
    assert not offers_verdict(room)
    room.throw(present, "rock")
    assert offers_verdict(room)
    room.throw(absent, "rock")
    assert not offers_verdict(room)


def test_both_of_a_pair_can_be_replaced(room):
    room.join("Ann", "Bob")
    room.experiment(opponent="classmate")
    for name in ("Ann", "Bob"):
        assert not offers_verdict(room)
        room.command("replace", **replace_form(room, name))
    assert offers_verdict(room)
    assert room.host.submit("end").soup.select_one(".verdict")


@pytest.mark.parametrize("had_thrown", [False, True])
def test_an_absence_is_told_once(room, had_thrown):
    students = present, _ = room.join("Present", "Absent")
    room.experiment(opponent="classmate")
    if had_thrown:
        room.throw(present, "rock")
    room.command("replace", **replace_form(room, "Absent"))
    for student in students:
        assert " away, so " in student.get().text
        assert " away, so " not in student.throw("rock").text


def test_the_odd_one_out_can_be_replaced_too(room):
    students = dict(zip("ABC", room.join(*"ABC"), strict=True))
    room.experiment(opponent="classmate", rounds=1)
    (odd,) = (name for name, student in students.items() if student.get().hook("seal"))
    room.play_round([students[name] for name in students if name != odd], "rr")
    assert not offers_verdict(room)
    room.command("replace", **replace_form(room, odd))
    assert offers_verdict(room)


def test_a_student_who_is_away_keeps_their_standing_through_remove_and_undo(room):
    ann, bob = room.join("Ann", "Bob")
    room.experiment(rounds=1)
    seat = room.projector().soup.select_one("#waiting-for li")["id"].removeprefix("playing-")
    for action in ("away", "remove", "restore"):
        room.command(action, seat=seat)
    room.play_round([ann, bob], "rp")
    room.command("end")
    assert sorted(row.split()[0] for row in standings(room)) == ["Ann", "Bob"]
