"""Homework, two halves, and reopening an experiment for those who missed it."""

from collections import Counter

import pytest

from app.game import computer
from tests.databases import on_both_databases
from tests.web.rooms.test_verdicts import words


def throw_at_random(student):
    student.get()
    return student.submit("throw", randomise="yes")


@pytest.mark.parametrize("opponent", ["learner", "classmate", "trio", "stranger"])
def test_homework_starts_in_an_empty_room_and_nobody_waits(room, opponent):
    projector = room.experiment(homework="yes", opponent=opponent, rounds=2)
    assert "play 2 rounds" in words(projector, "#instructions")
    assert projector.soup.select_one("#link")["value"].partition("?invite=")[0].endswith(room.url)
    assert len(projector.soup.select_one("#link")["data-text"].splitlines()) == 2
    ann, _bob = room.join("Ann", "Bob")
    assert "go on later" in room.throw(ann, "rock").text
    done = room.throw(ann, "rock")
    assert (words(done, "h1"), "every round, as Ann" in words(done, "#receipt")) == ("You’ve finished", True)
    assert "Replace" not in words(room.projector(), "#waiting-for")


def test_homework_is_not_cut_short_unasked_when_all_so_far_have_finished(room):
    ann, bob = room.join("Ann", "Bob")
    room.experiment(homework="yes", opponent="classmate", rounds=1)
    room.play_round([ann, bob], "rp")
    assert {row["opponent"] for row in room.rows()} == {"Computer"}
    assert room.command("start", activity="line-up").soup.select_one("#anyway")
    assert not room.command("end").soup.select("#homework")
    assert "0 of 1" in words(room.join("Cy")[0].page, "#receipt")
    assert room.experiment(homework="maybe").status == 400


@on_both_databases
def test_the_halves_take_their_own_kind_of_throw_and_are_pooled_apart(room):
    (ann,) = room.join("Ann")
    room.experiment(throws="both", rounds=3, opponent="copycat", hidden="yes")
    assert throw_at_random(ann).status == 400
    ann.get(room.url)
    ann.throw("rock")
    last_chosen = ann.page.fields("throw")
    assert "That was the first half" in ann.throw("paper").text
    assert ann.post(f"{room.url}/throw", **last_chosen, gesture="paper").alert is None, "a retry"
    assert ann.throw("rock").status == 400
    ann.get(room.url)
    assert "The class, with" not in throw_at_random(ann).text
    room.command("end")
    projector = room.command("reveal", step="counts")
    assert "between the two halves" in words(projector, "#summary")
    seen = Counter((row["randomised"], row["outcome"]) for row in room.rows())
    halves = [[seen[half, kind] for kind in ("win", "loss", "tie")] for half in ("false", "true")]
    charts = projector.soup.select("#slide-halves [data-chart=outcomes]")
    assert [list(map(int, chart["data-counts"].split())) for chart in charts] == halves
    assert ([ann.get().chart("Outcomes", index) for index in range(4)], sum(halves[0])) == (halves * 2, 2)
    assert "too small to test" in room.command("reveal", step="verdict").text
    assert "Two halves work only" in room.experiment(throws="both", opponent="classmate").alert


def test_the_verdict_is_about_the_gap_between_the_halves(room):
    (ann,) = room.join("Ann")
    room.experiment(throws="both", rounds=90)
    ann.get()
    for thrown in [{"gesture": "rock"}] * 45 + [{"randomise": "yes"}] * 45:
        ann.submit("throw", **thrown)
    projector = room.command("end")
    assert words(projector, ".finding").startswith("Between the two halves, the gap")
    assert "two-way table" in words(projector, ".method")
    assert "Only chosen throws count here." in words(projector, "#slide-more")


@on_both_databases
def test_reopening_withdraws_the_verdict_and_everyone_goes_on_alone(room):
    ann, bob = room.join("Ann", "Bob")
    room.experiment(opponent="classmate", rounds=2)
    room.play_round([ann, bob, ann], "rsp")
    room.command("end")
    (cy,) = room.join("Cy")
    room.press("Mark away: Cy", on="/manage")
    assert ann.get().soup.select(".verdict")
    assert cy.post(f"{room.url}/reopen").status == 403
    cy.get(room.url)
    for _sent_twice in range(2):
        projector = room.command("reopen", latest=1)
    assert (ann.poll(), projector.soup.select(".verdict"), "0 of 3 finished" in projector.text) == (
        200,
        [],
        True,
    )
    room.play_round([ann, cy, cy], "rrr")
    assert "every round" in ann.page.text
    assert [(row["player"], row["opponent"], row["round"]) for row in room.rows()][2:] == [
        ("Ann", "Computer", "2"),
        ("Cy", "Computer", "1"),
        ("Cy", "Computer", "2"),
    ]
    projector = room.command("end")
    assert (projector.hook("rounds"), len(projector.soup.select(".verdict"))) == ("4", 1)
    assert ann.get().chart("Chosen gestures") == [2, 0, 0]


def test_only_the_latest_activity_can_be_reopened(room):
    room.join("Ann", "Bob")
    assert "can be reopened only" in room.command("reopen").alert
    for _ in range(2):
        room.experiment()
        room.command("end")
    assert "can be reopened only" in room.command("reopen", latest=1).alert
    room.command("start", activity="knockout")
    assert "can be reopened only" in room.command("reopen").alert


def test_the_learner_still_knows_a_student_after_reopening(room, monkeypatch):
    (ann,), memories, recall = room.join("Ann"), [], computer.recall
    room.experiment(opponent="learner")
    room.throw(ann, "rock")
    room.command("end")
    room.command("reopen")
    monkeypatch.setattr(computer, "recall", lambda *given: memories.append(given[1]) or recall(*given))
    room.throw(ann, "rock")
    assert [bool(memory) for memory in memories] == [True]


def test_a_student_who_was_marked_away_in_class_can_do_the_homework(room):
    _ann, bob = room.join("Ann", "Bob")
    room.press("Mark away: Bob", on="/manage")
    projector = room.experiment(homework="yes")
    assert (bob.get().offers("throw"), "0 of 2 finished" in projector.text) == (True, True)
