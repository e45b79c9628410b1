import re
from collections import Counter

import pytest

from app.game.computer import RIVALS
from app.web.rooms.kinds.experiment.lessons import LESSONS
from tests.databases import on_both_databases
from tests.player import Player


def start_lesson(room, name, **pressed):
    """Send a lesson's form as a browser would, untouched."""
    form = room.projector().soup.select_one(f"#lesson-{name} form")
    fields = form.select("input[type=hidden], input[inputmode=numeric], input[checked]")
    return room.host.post(form["action"], **{field["name"]: field["value"] for field in fields} | pressed)


def chart(page, name):
    found = page.soup.select_one(f"[data-chart={name}]")
    return found and (found["data-counts"], found["data-expected"])


def verdict(page):
    found = page.soup.select_one(".verdict")
    return found and " ".join(found.text.split())


def class_rows(student, room):
    return student.table(f"{room.url}/class.csv")


def test_every_lesson_starts_in_one_click_and_its_phone_says_what_it_is(room):
    (student, *_) = room.join("A", "B", "C", "D")
    told = []
    for lesson in LESSONS:
        assert start_lesson(room, lesson.name).alert is None
        told.append(student.get().soup.select_one("#settings").text)
        room.command("end")
    assert told == [
        "40 rounds against the learner · Chosen, then random",
        "20 rounds against the computer · Chosen throws",
        "20 rounds in threes",
        "20 rounds against a classmate · Points for a win: rock 2, paper 1, scissors 1 · Chosen throws",
        "30 rounds against strangers · Chosen throws",
        "20 rounds against a classmate · Five gestures",
        "20 rounds against Spike · Chosen throws",
    ]


def test_chosen_and_random_throws_are_compared_side_by_side(room):
    (student,) = room.join("A")
    room.experiment(opponent="learner", throws="chosen", rounds=30)
    assert student.post(f"{room.url}/throw", **student.get().fields("throw"), randomise="yes").status == 400
    student.get(room.url)
    for _ in range(30):
        student.throw("rock")
    assert "luck alone decides" in verdict(room.command("end"))
    room.experiment(opponent="learner", throws="random", rounds=30)
    assert not student.get().soup.select("[name=gesture]")
    assert student.submit("throw", gesture="rock").status == 400
    student.get(room.url)
    for _ in range(30):
        student.submit("throw", randomise="yes")
    projector = room.command("end")
    assert projector.chart("Gestures") == student.get().chart("Random gestures")
    assert sum(projector.chart("Gestures")) == 30
    page = room.command(
        "wall", **{field["name"]: field["value"] for field in projector.soup.select("#compare input")}
    )
    by_activity = Counter((row["activity_number"], row["outcome"]) for row in room.rows())
    assert [each["data-counts"] for each in page.soup.select("[data-chart=outcomes]")] == [
        " ".join(str(by_activity[number, outcome]) for outcome in ("win", "loss", "tie")) for number in "12"
    ]
    assert "more than chance" in verdict(page)
    assert "two-way table" in verdict(page)


def test_only_like_experiments_that_are_uncovered_can_be_compared(room):
    room.join("A")
    for settings in (
        {},
        {"opponent": "classmate"},
        {"opponent": "trio"},
        {"rules": "lizard-spock"},
        {"hidden": "yes"},
    ):
        room.experiment(anyway="yes", **settings)
    room.command("end")
    pages = [room.host.get(f"{room.url}/compare?a=1&b={other}") for other in (2, 3, 4, 5, 1, 9, "x")]
    assert [label.text for label in pages[0].soup.select(".shares th")] == ["Decided", "Tied"] * 2
    assert ["same rules" in page.alert for page in pages[1:3]] == [True, True]
    assert "still covered" in pages[3].alert
    assert not any(page.soup.select(".shares") for page in pages[1:])
    room.command("reveal", step="counts")
    page = room.host.get(f"{room.url}/compare?a=1&b=5")
    assert (len(page.soup.select(".shares")), verdict(page)) == (2, None)


def test_covered_means_covered_until_the_host_shows_the_counts_and_then_the_verdict(room):
    student, other = room.join("Ann", "Bob")
    room.experiment(hidden="yes", rounds=16)
    for _ in range(16):
        room.throw(student, "rock")
    room.throw(other, "paper")
    assert student.poll() == 204
    assert "End the experiment first" in room.command("reveal", step="counts").alert

    for _ in range(2):
        for page in (student.get(), room.projector()):
            assert not page.soup.select(
                "[data-chart], [data-counts], .standings, .grid, .verdict, .line-chart"
            )
        assert (student.page.chart("Chosen gestures"), class_rows(student, room)) == ([16, 0, 0], [])
        assert len(room.rows()) == 17
        room.command("end")

    student.get()
    room.host.submit("reveal", step="counts")
    assert student.poll() == 200
    for page in (student.get(), room.projector()):
        assert (chart(page, "gestures")[0], "χ²" in page.response.text) == ("16 1 0", False)
    assert len(class_rows(student, room)) == 17
    room.host.submit("reveal", step="verdict")
    assert (
        verdict(student.get())
        == verdict(room.projector())
        == (
            "Hypothesis: every gesture is equally likely. "
            "If that were true, a gap at least this big would turn up less than once in 10,000 tries. "
            "So p < 0.0001, which is below the 5% level. "
            "In the chart “Gestures”, the gap is more than chance (χ² = 28.35, p < 0.0001). "
            "The class is too small to check whether a few students account for it. "
            "The test is chi-square goodness of fit. It treats throws as independent."
        )
    )


@on_both_databases
def test_starting_another_uncovers_nothing_and_the_host_can_go_back(room):
    (student,) = room.join("A")
    room.experiment(hidden="yes", rounds=1)
    room.throw(student, "rock")
    room.experiment()
    assert (class_rows(student, room), chart(room.host.get(f"{room.url}?activity=1"), "gestures")) == (
        [],
        None,
    )
    assert chart(room.host.submit("reveal", step="counts"), "gestures")[0] == "1 0 0"
    assert len(class_rows(student, room)) == 1


def test_an_even_class_is_not_said_to_be_proven_random(room):
    (student,) = room.join("A")
    room.experiment(rounds=15)
    for gesture in "rrrrrrpppppssss":
        room.throw(student, gesture)
    told = verdict(room.command("end"))
    assert "about 818 times in 1,000" in told
    assert "could be chance (χ² = 0.40, p = 0.82). This does not prove the hypothesis." in told
    assert "false alarm" in room.host.page.soup.select_one("#slide-more").text


@on_both_databases
def test_trios_count_patterns_and_the_class_csv_gives_the_projectors_figures(room):
    students = room.join("Ann", "Bob", "Cat")
    room.experiment(opponent="trio", rounds=4)
    for gestures in ("rrr", "rrp", "rps", "pps"):
        room.play_round(students, gestures)
    assert (students[0].get().hook("score"), students[2].page.hook("verdict")) == ("0-2", "win")
    projector = room.command("end")
    assert chart(projector, "trios") == ("1 2 1", "0.111111 0.666667 0.222222")
    assert "fewer than 45 rounds" in verdict(projector)
    rows = class_rows(students[0], room)
    assert Counter(row["pattern"] for row in rows if row["counted"] == "true") == {
        "all-same": 1,
        "two-same": 2,
        "all-different": 1,
    }
    assert {(row["opponent"], row["opponent_gesture"]) for row in rows} == {("", "")}
    assert {row["player"] for row in rows} == {"you", "player 1", "player 2"}
    assert [row["gesture"] for row in rows if row["player"] == "you"] == ["rock", "rock", "rock", "paper"]


def test_only_the_seated_get_the_class_csv_and_it_names_nobody(app, room):
    students = room.join("Annabel", "Roberto")
    room.experiment(opponent="classmate")
    room.play_round(students, "rp")
    assert class_rows(students[0], room) == []
    room.command("end")
    body = students[0].client.get(f"{room.url}/class.csv").text
    assert (body.count("\n"), re.search("Annabel|Roberto", body)) == (3, None)
    assert list(class_rows(students[0], room)[0]) == list(room.rows()[0])
    assert Player(app).get(f"{room.url}/class.csv").status == 403


def test_points_move_the_expected_shares_and_order_the_standings(room):
    ann, bob = room.join("Ann", "Bob")
    room.experiment(opponent="classmate", rock_points="٣", rounds=3)
    for gestures in ("rs", "rp", "ps"):
        room.play_round([ann, bob], gestures)
    assert [(page.hook("points"), page.hook("verdict")) for page in (ann.get(), bob.get())] == [
        ("1", "win"),
        ("-1", "loss"),
    ]
    projector = room.projector()
    assert chart(projector, "gestures") == ("2 2 2", "0.2 0.6 0.2")
    assert chart(projector, "outcomes") == ("3 0", "0.56 0.44")
    assert [name.text for name in projector.soup.select(".standings bdi")] == ["Ann", "Bob"]
    assert sum(int(row["points"]) for row in room.rows() if row["player"] == "Ann") == 1


def test_a_stranger_is_named_only_once_the_round_is_over(room):
    students = room.named("Ann", "Bob", "Cat", "Dov")
    room.experiment(opponent="stranger")
    ann, *others = students.values()
    room.play_round(others, "rrr")
    assert not re.search("Bob|Cat|Dov", ann.get().response.text)
    (met,) = re.findall(r"(Bob|Cat|Dov) wins the round", ann.throw("scissors").text)
    assert [row["opponent"] for row in room.rows() if row["player"] == "Ann"] == [met]
    assert students[met].get().hook("them") == "scissors"
    assert "too small to test" in verdict(room.command("end"))


@pytest.mark.parametrize("activity", ["experiment", "knockout", "line-up"])
def test_five_gestures_are_played_where_they_are_asked_for(room, activity):
    ann, bob = room.join("Ann", "Bob")
    room.command("start", activity=activity, opponent="classmate", rules="lizard-spock")
    assert "Sam Kass and Karen Bryla" in ann.get().text
    room.play_round([ann, bob], ["Lizard", "spock"])
    assert ann.get().round == ("lizard", "spock", "win")
    room.command("start", activity=activity, opponent="classmate", anyway="yes")
    assert "Illegal choice" in room.throw(ann, "lizard").alert


def test_a_rivals_habit_is_told_with_the_verdict_and_nowhere_before(room):
    (student,) = room.join("A")
    room.experiment(opponent="copycat", hidden="yes", rounds=3)
    assert [room.throw(student, gesture).hook("them") for gesture in "rps"][1:] == ["rock", "paper"]
    assert "Round 3: Echo, Paper. You, Scissors." in student.page.soup.select_one("#rounds").text
    room.command("end")
    room.command("reveal", step="counts")
    everything = student.get().text + room.projector().text + str(class_rows(student, room))
    assert not re.search("copycat|whatever you threw", everything, re.IGNORECASE)
    assert "Echo throws whatever you threw last" in room.command("reveal", step="verdict").text


@pytest.mark.parametrize("rival", RIVALS)
def test_nothing_in_a_phones_source_names_a_covered_rivals_habit(room, rival):
    (student,) = room.join("A")
    room.experiment(opponent=rival, hidden="yes", rounds=2)
    pages = [student.get(), student.throw("rock"), student.throw("rock")]
    room.command("end")
    room.command("reveal", step="counts")
    for page in (*pages, student.get()):
        assert rival not in page.response.text
        assert student.client.get(page.soup.select_one("img.face")["src"]).status_code == 200


def test_number_boxes_take_any_digits_and_an_emptied_one_is_asked_again(room):
    room.join("A", "B")
    assert not room.projector().soup.select("input[type=number]")
    assert "from 1 to 300" in start_lesson(room, "points", rounds="").alert
    assert room.host.page.soup.select_one("#lesson-points[open] [name=rounds]")["value"] == ""
    assert "from 1 to 9" in start_lesson(room, "points", rock_points=" ").alert
    assert "12 rounds" in start_lesson(room, "points", rounds="\N{RIGHT-TO-LEFT MARK}١٢").text


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"rock_points": 2}, "between classmates or strangers"),
        ({"opponent": "trio", "paper_points": 2}, "between classmates or strangers"),
        ({"opponent": "classmate", "rock_points": 2, "rules": "lizard-spock"}, "classic three"),
        ({"opponent": "looper", "rules": "lizard-spock"}, "classic three"),
        ({"opponent": "classmate", "rock_points": 10}, "from 1 to 9"),
    ],
)
def test_a_mix_that_makes_no_sense_is_asked_again_with_the_reason(room, settings, reason):
    (student,) = room.join("A")
    assert reason in room.experiment(**settings).alert
    assert student.poll() == 204
