import re

import pytest

from tests.databases import on_both_databases
from tests.player import Player


@pytest.fixture
def remote(app, room):
    """The host's phone."""
    phone = Player(app).arrive(room.host.get(f"{room.url}/host-link").soup.select_one("#link")["value"])
    phone.submit("host")
    return phone


def standings(page):
    return [row.get_text(" ", strip=True) for row in page.soup.select(".standings tr:has(td)")]


def test_the_projector_leaves_the_joining_screen_when_the_remote_moves_on(room, remote):
    room.experiment()
    joining = room.command("wall", number=0).response.request.full_path
    room.join("Late")
    assert room.host.get(joining).soup.select_one(".room-code")
    remote.post(f"{room.url}/end")
    assert room.host.poll() == 200
    assert room.host.get(joining).soup.select_one(".verdict")


def test_the_remote_pauses_the_projector_and_the_end_resumes_it(room, remote):
    (student,) = room.join("A")
    room.experiment()
    remote.post(f"{room.url}/wall", paused="yes")
    assert (room.host.poll(), "Paused: resume" in room.projector().text) == (200, True)
    room.throw(student, "rock")
    room.join("B")
    assert room.host.poll() == 204
    remote.post(f"{room.url}/end")
    assert room.host.poll() == 200
    assert "Pause updates" in room.experiment().text


def test_the_remote_chooses_the_one_idea_in_view(room, remote):
    def in_view():
        return [slide["id"] for slide in room.projector().soup.select(".slide:not([hidden])")]

    room.experiment()
    assert in_view() == ["slide-gestures"]
    remote.post(f"{room.url}/wall", show="standings")
    assert (room.host.poll(), in_view()) == (200, ["slide-standings"])
    assert remote.post(f"{room.url}/wall", show="secrets").status == 400


def test_the_grid_calls_a_win_a_win(room):
    (student,) = room.join("A")
    room.experiment(opponent="copycat")
    for gesture in ("rock", "paper", "scissors", "rock"):
        room.throw(student, gesture)
    cells = room.projector().soup.select(".grid td[class]")
    assert [cell.small.text for cell in cells] == "tie loss win win tie loss loss win tie".split()
    assert [cell["class"] for cell in cells] == [[cell.small.text] for cell in cells]
    counted = {
        kind: sum(int(cell.b.text) for cell in cells if kind in cell["class"]) for kind in ("win", "loss")
    }
    assert [counted["win"], counted["loss"]] == room.host.page.chart("Outcomes")[:2]
    assert counted["win"] >= 3


def test_standings_are_best_first_with_the_idle_last_and_say_who_is_missing(room):
    _, loser, winner, gone = room.join("Idle", "Loser", "Winner", "Gone")
    room.experiment(opponent="copycat")
    for student, gestures in ((loser, "rsprs"), (winner, "rpsrp"), (gone, "r")):
        for gesture in gestures:
            room.throw(student, gesture)
    assert "who were removed" not in room.projector().text
    room.press("Remove Gone", on="/manage")
    assert [row.split()[0] for row in standings(room.projector())] == ["Winner", "Loser", "Idle"]
    assert "who were removed" in room.host.page.text


def test_between_classmates_rounds_are_decided_or_tied_on_projector_and_phone(room):
    students = room.join("A", "B")
    room.experiment(opponent="classmate", rounds=3)
    for gestures in ("rp", "pr", "ss"):
        room.play_round(students, gestures)
    for page in (room.projector(), students[0].get()):
        chart = page.soup.select_one("[data-chart=outcomes]")
        assert [label.text for label in chart.select("th")] == ["Decided", "Tied"]
        assert (chart["data-counts"], chart["data-expected"]) == ("2 1", "0.666667 0.333333")


def test_a_host_who_is_stopped_by_a_latecomer_is_told_why_and_can_go_ahead(room):
    (student,) = room.join("A")
    room.experiment(rounds=1)
    room.throw(student, "rock")
    form = {"activity": "experiment", "latest": room.projector().fields("start")["latest"]}
    (late,) = room.join("Late")
    assert "still under way" in room.command("start", **form, rounds=7, opponent="learner").alert
    assert "7 rounds against the learner" in room.host.submit("start").text
    assert "Round 1 of 7" in late.get().text


def test_a_latecomer_to_an_ended_experiment_has_nothing_to_play(room):
    room.experiment()
    room.command("end")
    (late,) = room.join("Late")
    assert not late.page.offers("throw")
    assert standings(room.projector()) == []


def test_an_earlier_experiment_has_its_number_opponent_and_date(room):
    room.experiment(opponent="learner", rounds=1)
    room.experiment(anyway="yes")
    caption = room.host.get(f"{room.url}?activity=1").soup.select_one("#caption").text
    assert re.fullmatch(r"Activity 1: 1 round against the learner \w+ \d+, 20\d\d UTC", caption)


def test_the_start_form_remembers_the_last_choice_and_a_refused_one(room):
    def chosen(page):
        form = page.soup.select_one("#lesson-plain form")
        return form.select_one("[name=opponent][checked]")["value"], form.select_one("[name=rounds]")["value"]

    room.experiment(opponent="learner", rounds=7)
    assert chosen(room.command("end")) == ("learner", "7")
    assert chosen(room.experiment(lesson="plain", opponent="copycat", rounds="999")) == ("copycat", "999")


def test_replace_is_told_to_both_and_the_last_round_keeps_its_winner(room):
    present, absent = room.join("Present", "Absent")
    room.experiment(opponent="classmate")
    room.play_round([present, absent], ["rock", "paper"])
    room.press("Replace Absent with the computer")
    assert "Absent wins the round Someone was away" in present.get().text
    assert "You were away" in absent.get().text


def test_a_finished_phone_follows_the_class(room):
    quick, slow = room.join("Quick", "Slow")
    room.experiment(rounds=1)
    room.throw(quick, "rock")
    assert quick.poll() == 204
    room.throw(slow, "paper")
    assert (quick.poll(), quick.get().chart("Chosen gestures", 1)) == (200, [1, 1, 0])


def test_a_stale_throw_is_told_so_and_a_retry_is_not(room):
    (student,) = room.join("A")
    room.experiment()
    form = student.get().fields("throw")
    alerts = [
        student.post(f"{room.url}/throw", **form, gesture=each).alert for each in ("rock", "rock", "paper")
    ]
    assert (alerts, len(room.rows())) == ([None, None, "That round was already played."], 1)


def test_the_csv_tells_a_forfeit_from_a_played_win_and_dates_each_activity(room):
    students = room.join("A", "B")
    room.command("start", activity="knockout")
    room.play_round(students, ["rock", "scissors"])
    room.command("forfeit", seats=room.projector().soup.select_one("#forfeit-all")["value"])
    rows = room.rows()
    assert [(row["round"], row["forfeit"], row["counted"]) for row in rows] == [
        ("1", "false", "true"),
        ("1", "false", "false"),
        ("2", "true", "false"),
        ("2", "true", "false"),
    ]
    assert all(re.fullmatch(r"20\d\d-\d\d-\d\d [\d:]{8}", row["started_utc"]) for row in rows)
    assert "Time was called on both you and B" in students[0].get().text


def test_a_bracket_says_who_plays_whom(room):
    room.join("Ann", "Bob", "Cat")
    spoken = [
        line.text for line in room.command("start", activity="knockout").soup.select(".pairing .unseen")
    ]
    assert sorted(re.sub("Ann|Bob|Cat", "X", line) for line in spoken) == [
        "X has a bye.",
        "X is waiting for an opponent.",
        "X v X: the score is 0 to 0.",
    ]


def test_of_a_crowd_the_projector_lists_those_furthest_behind(room, monkeypatch):
    monkeypatch.setattr("app.web.rooms.waiting_for.MOST_LISTED", 2)
    ahead, *_ = room.join("Ahead", "B", "C")
    room.experiment()
    room.throw(ahead, "rock")
    listed = [row.get_text(" ", strip=True) for row in room.projector().soup.select("#waiting-for li")]
    assert (listed, "0 of 3 finished" in room.host.page.text) == (["B 0/20", "C 0/20", "+1"], True)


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
