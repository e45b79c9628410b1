import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from app.game.statistics import ChiSquare
from app.store.rooms import results
from app.web.charts import p_value
from tests.databases import on_both_databases
from tests.web.rooms.conftest import Classroom


def words(page, selector):
    return " ".join(page.soup.select_one(selector).text.split())


def play(room, hands, **settings):
    """Each student throws their hand, such as "rrps", and the experiment is ended."""
    students = room.join(*(f"Student {number}" for number in range(len(hands))))
    room.experiment(rounds=len(hands[0]), **settings)
    for gestures in zip(*hands, strict=True):
        room.play_round(students, gestures)
    return room.command("end"), students


@on_both_databases
def test_a_gap_that_two_students_made_is_not_put_down_to_the_class(room):
    projector, students = play(room, ["rrrrrr"] * 2 + ["rpsrps"] * 5)
    for page in (projector, students[3].get()):
        assert words(page, ".finding") == (
            "In the chart “Gestures”, the gap is more than chance (χ² = 6.86, p = 0.032). "
            "But a few students may account for it."
        )
        assert "student by student (χ² = 2.00, p = 0.37)" in words(page, ".method")


def test_a_gap_that_all_share_is_the_classs_and_steps_are_checked_too(room):
    projector, _ = play(room, ["rrr"] * 7 + ["rrp"])
    assert words(projector, ".finding").endswith("It shows in the class as a whole.")
    assert "So p < 0.0001, which is below the 5% level." in words(projector, ".verdict")
    assert "as a whole" in words(projector, "#slide-more").partition("stepping up")[2]


def test_a_verdict_names_its_chart_whichever_is_in_view(room):
    play(room, ["rrrrrr"] * 4, opponent="stranger", rock_points=2, hidden="yes")
    assert "In the chart “Gestures”" in words(room.command("reveal", step="counts"), "#summary")
    room.command("reveal", step="verdict")
    told = words(room.command("wall", show="staying"), "#summary")
    assert ("In the chart “Gestures”" in told, "dashed" in told) == (True, False)


def test_staying_is_compared_within_each_last_gesture(room):
    """Three always stay, as paper, and three always shift. Their outcomes differ, and make no difference."""
    rng = Random(1)
    hands = ["p" * 24] * 3 + ["".join(rng.sample("rs", 2)) * 12 for _ in range(3)]
    projector, students = play(room, hands, opponent="stranger")
    for page in (projector, students[0].get()):
        assert "In the chart “Stay or shift”, the gap could be chance (χ² = 0.00" in words(page, ".finding")
        assert page.soup.find("h2", string="Stay or shift")
    for row in projector.soup.select("#slide-staying tr"):
        bar, line = row.select_one(".bar")["width"], row.select_one(".reference")["x1"]
        assert float(bar[:-1]) == pytest.approx(float(line[:-1]), abs=0.1)


@pytest.mark.parametrize("opponent", ["classmate", "random", "stranger"])
def test_five_gestures_are_predicted_and_judged_by_their_ties(room, opponent):
    projector, _ = play(room, ["r" * 13] * 4, opponent=opponent, rules="lizard-spock", hidden="yes")
    assert "how often will a round be a tie?" in words(projector, "#covered")
    projector = room.command("reveal", step="verdict")
    assert "one in five chance of being a tie" in words(projector, ".verdict")
    assert "In the chart “Outcomes”" in words(projector, ".finding")
    assert projector.soup.select_one(".slide:not([hidden])")["id"] == "slide-outcomes"


def test_what_is_said_of_tests_is_true(room):
    projector, _ = play(room, ["rp"] * 4, opponent="stranger")
    assert "Some of the expected counts are too small" in words(projector, ".finding")
    assert "Where there is no real difference, one test in twenty" in words(projector, "#slide-more")


def test_a_p_just_under_the_level_is_not_rounded_up_to_it(app):
    with app.test_request_context():
        assert p_value(ChiSquare({"rock": 45, "paper": 27, "scissors": 28})).striptags() == "p = 0.046"
        assert p_value(ChiSquare({"rock": 12, "paper": 18, "scissors": 6})).striptags() == "p = 0.04979"


@on_both_databases
def test_the_stored_rounds_are_read_once_however_many_phones_ask_at_once(room, monkeypatch):
    students, read, reads = room.join(*"ABCDEF"), results.record, []

    def slowly(activity_id):
        reads.append(activity_id)
        time.sleep(0.3)
        return read(activity_id)

    monkeypatch.setattr(results, "record", slowly)
    room.experiment(rounds=1)
    room.play_round(students, "rpsrps")
    assert reads == []
    room.host.client.post(f"{room.url}/end", data={"csrf_token": room.host.token})
    with ThreadPoolExecutor(len(students)) as phones:
        assert all("Hypothesis" in page.text for page in phones.map(lambda each: each.get(), students))
    assert ("Hypothesis" in room.projector().text, len(reads)) == (True, 1)


def test_a_room_that_takes_a_deleted_ones_place_gets_its_own_verdict(app):
    room, findings = Classroom(app), []
    for hand in ("rrr", "rps"):
        room.url = room.host.post("/rooms", title="Year 8").path
        projector, _ = play(room, [hand] * 8)
        findings.append("the gap is more than chance" in words(projector, ".finding"))
        room.command("delete")
    assert findings == [True, False]
