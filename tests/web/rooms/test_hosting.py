"""The chooser, what the host puts on the projector, and Manage."""

import pytest

from app.web.rooms.kinds.experiment.lessons import LESSONS
from tests.databases import on_both_databases


def settings(page, name):
    """What a card would send, untouched."""
    fields = page.soup.select(f"#lesson-{name} :is([type=hidden], [inputmode], [checked])")
    return {field["name"]: field["value"] for field in fields}


def press(room, page, label):
    button = next(each for each in page.soup.select("main button") if each.text.startswith(label))
    form = page.soup.find(id=button["form"]) if button.has_attr("form") else button.find_parent("form")
    fields = {field["name"]: field["value"] for field in (*form.select("input"), button) if field.get("name")}
    return room.host.post(form["action"], **fields)


def on_the_projector(room):
    return room.projector().soup.select_one("#caption b, #doorway .room-code, #comparing h1").text


def test_the_chooser_has_lessons_then_games_then_custom_and_none_is_open(room):
    cards = room.projector().soup.select("#start details")
    names = [lesson.name for lesson in LESSONS] + ["league", "knockout", "line-up", "plain"]
    assert [card["id"] for card in cards] == [f"lesson-{name}" for name in names]
    assert not any(card.has_attr("open") for card in cards)
    assert all(card.summary.svg and "minutes" in card.summary.text for card in cards[:-1])


@on_both_databases
def test_each_choice_keeps_its_own_settings_for_the_hosts_next_room(room):
    room.join("A", "B")
    changes = {
        "points": {"rounds": "7", "opponent": "stranger", "paper_points": "3", "hidden": "yes"},
        "knockout": {"rules": "lizard-spock"},
        "league": {"rounds": "50"},
    }
    for name, changed in changes.items():
        assert room.command("start", **settings(room.projector(), name) | changed).alert is None
        room.command("end")
    lobby = room.host.post("/rooms")
    for name, changed in changes.items():
        assert settings(lobby, name).items() >= changed.items()
    assert (settings(lobby, "five")["rounds"], "rules" in settings(lobby, "line-up")) == ("20", False)


def test_a_refusal_is_said_once_in_its_open_card_and_is_not_remembered(room):
    page = room.command("start", **settings(room.projector(), "five") | {"rounds": "0"})
    (alert,) = page.soup.select("[role=alert]")
    assert alert.find_parent("details", open=True)["id"] == "lesson-five"
    assert settings(room.projector(), "five")["rounds"] == "20"


def test_a_lesson_is_set_as_homework_from_its_card_in_an_empty_room(room):
    lobby = room.projector()
    button = lobby.soup.select_one("#lesson-trios button:not(.primary)")
    page = room.command("start", **settings(lobby, "trios"), **{button["name"]: button["value"]})
    assert page.soup.select_one("#homework")
    assert room.command("end").soup.select_one("#question").text == "Is the game fair for three?"


@on_both_databases
def test_the_projector_follows_to_the_joining_screen_an_earlier_activity_and_a_comparison(room):
    for _ in range(2):
        room.experiment(anyway="yes")
    room.command("end")
    for path, label, shown in (
        ("", "Join with", room.url[-6:]),
        ("/manage", "Activity 1", "Activity 1"),
        ("", "Standings", "Activity 1"),
        ("", "Back to the latest", "Activity 2"),
        ("", "Compare with activity 1", "Compare two"),
        ("", "Back to the projector", "Activity 2"),
        ("/manage", "Compare two", "Compare two"),
    ):
        poll = room.projector().hook("live")
        press(room, room.host.get(room.url + path), label)
        assert room.host.client.get(poll).status_code == 200, label
        assert on_the_projector(room).startswith(shown), label
    room.experiment()
    assert on_the_projector(room).startswith("Activity 3")


def test_a_tab_from_before_the_latest_start_moves_nothing(room):
    stale = room.experiment()
    room.experiment(anyway="yes")
    press(room, stale, "Standings")
    assert on_the_projector(room).startswith("Activity 2")


@pytest.mark.parametrize("fields", [{"number": 2}, {"number": "x"}, {"a": 1}, {"a": "1&b", "b": 1}])
def test_the_projector_takes_only_what_a_form_offers(room, fields):
    room.experiment()
    assert room.command("wall", **fields).status == 400


def test_comparing_two_covered_experiments_offers_each_step(room):
    room.experiment(hidden="yes")
    room.experiment(hidden="yes", anyway="yes")
    page = press(room, room.command("end"), "Compare with activity 1")
    assert "still covered: Activity 1" in page.alert
    page = press(room, page, "Show the counts")
    assert (len(page.soup.select(".shares")), page.soup.select(".verdict")) == (2, [])
    page = press(room, page, "Show the verdict")
    assert (page.path, bool(page.soup.select(".verdict"))) == (f"{room.url}/compare", True)


def test_students_keep_the_classs_data_when_a_knockout_starts(room):
    student, _ = room.join("A", "B")
    room.experiment()
    student.get()
    assert "class.csv" not in student.throw("rock").response.text
    for action, fields in (("end", {}), ("start", {"activity": "knockout"}), ("end", {})):
        room.command(action, **fields)
        assert student.get().response.text.count("class.csv") == 1


def test_manage_leads_with_results_lists_each_player_once_and_reopens(room):
    ann, _bob, gone = room.join("Ann", "Bob", "Gone")
    room.experiment(rounds=2)
    room.play_round([ann, ann, gone], ["rock"] * 3)
    gone.submit("new-player")
    assert not room.host.get(f"{room.url}/manage").offers("reopen")
    room.command("end")
    page = room.host.get(f"{room.url}/manage")
    assert page.soup.select_one("main .card")["id"] == "results"
    assert page.soup.select_one("#results a[href$='/roster.csv']")
    listed = [(row.bdi.text, row.select_one(".played").text) for row in page.soup.select(".players li")]
    assert listed == [("Ann", "2/2"), ("Bob", "0/2"), ("Gone", "1/2")]
    assert "1 of 3 finished" in room.host.submit("reopen").text
