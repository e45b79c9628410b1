import hashlib
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.store.rooms import tables
from tests.databases import on_both_databases
from tests.player import Player


def pooled(room):
    page = room.projector()
    return (
        page.chart("Gestures"),
        page.chart("Outcomes"),
        [int(cell.text) for cell in page.soup.select(".grid b")],
    )


@pytest.mark.parametrize("opponent", ["random", "learner"])
def test_each_plays_their_rounds_against_a_sealed_throw_without_waiting(room, opponent):
    quick, slow = room.join("Quick", "Slow")
    room.command("start", activity="experiment", rounds=3, opponent=opponent)
    assert (quick.poll(), slow.get().hook("score")) == (200, "0-0")
    for _ in range(3):
        seal = quick.get().hook("seal")
        page = quick.throw("rock")
        assert hashlib.sha256(page.hook("reveal").encode()).hexdigest() == seal
        assert bool(page.soup.select(".note")) == (opponent == "learner")
    assert not page.offers("throw")
    assert page.chart("Chosen gestures") == page.chart("Chosen gestures", 1) == [3, 0, 0]
    assert slow.poll() == 204
    assert "1 of 2 finished" in room.projector().text
    assert quick.tallies()["games"] == 0


@on_both_databases
def test_the_learner_learns_each_student_afresh(room):
    (student,) = room.join("Rocky")
    room.command("start", activity="experiment", rounds=30, opponent="learner")
    outcomes = [room.throw(student, "rock").hook("outcome") for _ in range(30)]
    assert outcomes[10:].count("loss") >= 14
    room.command("start", activity="experiment", opponent="learner")
    told = [room.throw(student, "rock").soup.select_one(".note").text for _ in range(8)]
    counts = [int(total) for note in told for total in re.findall(r" times? in (?:the last )?(\d+)", note)]
    assert "knew nothing" in told[0]
    assert counts
    assert max(counts) < 8


def test_a_round_between_classmates_counts_once_and_only_when_finished(room):
    first, second = room.join("A", "B")
    room.command("start", activity="experiment", opponent="classmate")
    second.get()
    room.throw(first, "rock")
    assert pooled(room) == ([0] * 3, [0] * 2, [0] * 9)
    assert (room.rows(), second.poll()) == ([], 200)
    assert second.throw("paper").round == ("paper", "rock", "win")
    gestures, outcomes, table = pooled(room)
    assert (gestures, sum(outcomes), sum(table)) == ([1, 1, 0], 1, 1)
    assert sorted(list(row.values())[:10] for row in room.rows()) == [
        ["1", "experiment", "1", "A", "B", "1", "rock", "paper", "loss", "false"],
        ["1", "experiment", "1", "B", "A", "1", "paper", "rock", "win", "false"],
    ]


def test_a_student_who_comes_back_has_the_same_seat_throw_and_score(app, room):
    first, second = room.join("A", "B")
    room.command("start", activity="experiment", opponent="classmate")
    for student, gesture in ((first, "rock"), (second, "scissors"), (first, "paper")):
        room.throw(student, gesture)
    new_tab = Player(app)
    new_tab.client.set_cookie("rps_session", first.client.get_cookie("rps_session").value)
    assert new_tab.get(room.url).hook("score") == "1-0"
    assert "you threw paper" in new_tab.page.text


def test_the_odd_one_out_and_latecomers_get_the_computer(room):
    students = room.join("A", "B", "C")
    room.command("start", activity="experiment", opponent="classmate")
    assert sorted(bool(student.get().hook("seal")) for student in students) == [False, False, True]
    (late,) = room.join("Late")
    assert late.throw("rock").hook("you") == "rock"


@on_both_databases
def test_the_computer_takes_an_absent_partners_place(room):
    present, absent = room.join("Present", "Absent")
    room.command("start", activity="experiment", rounds=3, opponent="classmate")
    for student, gesture in ((present, "rock"), (absent, "scissors"), (present, "paper")):
        room.throw(student, gesture)
    room.press("Replace Absent with the computer")
    assert (present.poll(), present.get().hook("you")) == (200, "paper")
    assert present.throw("rock").hook("verdict")
    played = [(row["round"], row["opponent"]) for row in room.rows() if row["player"] == "Present"]
    assert played == [("1", "Absent"), ("2", "Computer"), ("3", "Computer")]
    assert (absent.get().hook("score"), absent.page.offers("throw")) == ("0-1", True)


def test_a_removed_students_partner_plays_on(room):
    partner, _ = room.join("Partner", "Rude")
    room.command("start", activity="experiment", opponent="classmate")
    room.press("Remove Rude", on="/manage")
    assert room.throw(partner, "rock").hook("you") == "rock"
    assert "Rude" not in partner.page.text + room.projector().text


def test_a_random_throw_is_recorded_and_is_no_habit(room):
    (student,) = room.join("A")
    room.command("start", activity="experiment")
    assert "Round 1 of 20" in student.get().text
    student.submit("throw", randomise="yes")
    gestures, outcomes, _ = pooled(room)
    assert (room.rows()[0]["randomised"], sum(gestures), sum(outcomes)) == ("true", 0, 1)


def test_the_chi_square_waits_until_the_host_ends_it(room):
    student, unfinished = room.join("A", "B")
    room.command("start", activity="experiment", rounds=16)
    old_form = unfinished.get().fields("throw")
    for _ in range(16):
        room.throw(student, "rock")
    assert "χ²" not in student.page.text + room.projector().text
    assert "more than chance (χ² = 32.00" in room.host.submit("end").text
    assert student.poll() == 200
    assert "χ² = 32.00" in student.get().text
    assert not unfinished.post(f"{room.url}/throw", **old_form, gesture="rock").offers("throw")
    assert len(room.rows()) == 16


def test_repeated_and_stale_forms_are_harmless_across_activities(room):
    (student,) = room.join("A")
    first_start = room.projector().fields("start")
    for _ in range(2):
        room.command("start", activity="experiment", rounds=1)
    old_end, old_throw = room.host.page.fields("end"), student.get().fields("throw")
    student.throw("rock")
    room.command("start", **first_start)
    assert not student.get().offers("throw")
    room.command("start", activity="experiment", rounds=2)
    room.command("end", **old_end)
    assert student.post(f"{room.url}/throw", **old_throw, gesture="paper").hook("outcome") is None
    student.throw("scissors")
    assert [(row["activity_number"], row["gesture"]) for row in room.rows()] == [
        ("1", "rock"),
        ("2", "scissors"),
    ]
    assert room.host.get(f"{room.url}?activity=1").chart("Gestures") == [1, 0, 0]


@on_both_databases
def test_bad_rounds_are_asked_again_and_unoffered_values_refused(room):
    for rounds in ("0", "301", "ten", "-1", "2.5"):
        assert "1 to 300" in room.command("start", activity="experiment", rounds=rounds).alert
    assert "join first" in room.command("start", activity="experiment", opponent="classmate").alert
    assert room.command("start", activity="party").status == 400
    assert room.command("start", activity="experiment", opponent="teacher").status == 400
    assert "300 rounds" in room.command("start", activity="experiment", rounds=" ３００ ").text


@on_both_databases
def test_the_csv_keeps_names_as_text_in_any_script(room):
    names = ["=1+1", "@home", "+44", "-x", '李, "雷"', "محمد"]
    students = room.join(*names)
    room.command("start", activity="experiment")
    for student in students:
        room.throw(student, "rock")
    header = (
        "activity_number,activity,match,player,opponent,round,gesture,opponent_gesture,outcome,randomised"
    )
    assert room.host.client.get(f"{room.url}/results.csv").data.startswith(f"\ufeff{header},".encode())
    assert {row["player"] for row in room.rows()} == {"'=1+1", "'@home", "'+44", "'-x", *names[4:]}


def test_a_throw_on_its_way_while_the_partner_is_replaced_still_counts(room):
    present, _ = room.join("Present", "Absent")
    room.command("start", activity="experiment", opponent="classmate")
    present.get()
    room.press("Replace Absent with the computer")
    assert present.throw("rock").hook("you") == "rock"


@pytest.mark.parametrize("action", ["start", "delete"])
@on_both_databases
def test_a_page_is_drawn_from_one_instant(room, monkeypatch, action):
    (student,) = room.join("A")
    room.command("start", activity="experiment", rounds=1)
    room.throw(student, "rock")
    thrown = tables.thrown

    def interrupted(*given):
        monkeypatch.setattr(tables, "thrown", thrown)
        with ThreadPoolExecutor() as other_request:
            other_request.submit(room.command, action, activity="experiment").result()
        return thrown(*given)

    monkeypatch.setattr(tables, "thrown", interrupted)
    assert "You’ve finished" in student.get().text
    assert student.page.chart("Chosen gestures") == [1, 0, 0]
    assert student.poll() == 200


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
