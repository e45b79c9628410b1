"""Lessons ask students to predict and to work it out, and end on the answer to their question."""

from statistics import mean

import numpy as np
import pytest
from scipy import stats

from app.game.activities import Experiment
from app.game.activities.checks import Check
from app.game.activities.findings import Question
from app.game.statistics import ByStudent, Stratified
from app.web.language import speaking
from app.web.rooms.kinds.experiment import headlines
from app.web.rooms.kinds.experiment.checked import Checked
from app.web.rooms.kinds.experiment.lessons import LESSONS
from tests.databases import on_both_databases
from tests.pseudo_language import without_markers
from tests.web.bots.building import play_on
from tests.web.rooms.test_credit import another_room
from tests.web.rooms.test_lessons import start_lesson
from tests.web.rooms.test_roster import column
from tests.web.rooms.test_verdicts import words


def play_alone(room, hands, lesson="predict", **settings):
    students = room.join(*(f"Student {number}" for number in range(len(hands))))
    start_lesson(room, lesson, rounds=max(map(len, hands)), **settings)
    for student, hand in zip(students, hands, strict=True):
        student.get()
        play_on(student, hand)
    return students


def uncover(room):
    room.command("end")
    return room.command("reveal", step="verdict")


def rows(page, selector):
    return [[cell.text for cell in row.select("th, td")] for row in page.soup.select(f"{selector} tr")][1:]


@pytest.fixture
def counted(room):
    """A class whose counts, 43, 23 and 34, are showing."""
    students = play_alone(room, ["r" * 43 + "p" * 7, "p" * 16 + "s" * 34])
    room.command("end")
    room.command("reveal", step="counts")
    return students


@on_both_databases
def test_a_prediction_is_final_can_be_skipped_and_shows_only_with_the_verdict(room):
    ann, bob, cat = room.join("Ann", "Bob", "Cat")
    start_lesson(room, "predict")
    for student, prediction in ((ann, "rock"), (bob, "same")):
        assert student.get().offers("throw")
        assert not student.submit("predict", prediction=prediction).offers("predict")
    ann.post(f"{room.url}/predict", prediction="paper")
    assert cat.post(f"{room.url}/predict", prediction="lizard").status == 400
    cat.get(room.url)
    assert not cat.throw("rock").offers("predict")
    assert cat.post(f"{room.url}/predict", prediction="rock").alert
    assert (
        room.command("end").hook("predictions")
        is room.command("reveal", step="counts").hook("predictions")
        is None
    )
    assert room.command("reveal", step="verdict").hook("predictions") == "rock:1 same:1"
    assert column(room, "prediction") == ["rock", "same", ""]


def test_a_custom_experiment_asks_nothing(room):
    (ann,) = room.join("Ann")
    room.experiment(hidden="yes")
    assert not ann.get().offers("predict")
    ann.throw("rock")
    room.command("end")
    room.command("reveal", step="counts")
    assert not ann.get().offers("answer")


@on_both_databases
def test_an_answer_has_three_tries_and_what_is_no_number_costs_none(room, counted):
    right, wrong = counted
    right.get()
    assert right.submit("answer", answer="six").alert
    assert [right.submit("answer", answer=each).hook("answer") for each in ("5", "7", "٦٫٠٢")] == [
        "wrong",
        "wrong",
        "right",
    ]
    assert {wrong.post(f"{room.url}/answer", answer=each).hook("answer") for each in "1236"} == {"wrong"}
    assert not wrong.page.offers("answer")
    assert "6.02" not in wrong.page.text + room.projector().text
    assert "Right so far: 1" in room.host.page.text
    assert column(room, "answer_right") == ["true", "false"]


def test_the_working_is_blank_until_the_verdict_and_then_scipys(room, counted):
    assert rows(room.projector(), "#worksheet") == [
        [name, "", "", ""] for name in ("Rock", "Paper", "Scissors", "χ², the sum")
    ]
    projector = room.command("reveal", step="verdict")
    parts = [
        stats.chisquare([count, 100 / 3], [100 / 3, 100 / 3], sum_check=False).statistic
        for count in (43, 23, 34)
    ]
    for page in (projector, counted[0].get()):
        table = rows(page, ".working")
        assert [row[3] for row in table] == [
            f"{each:.2f}" for each in (*parts, stats.chisquare([43, 23, 34]).statistic)
        ]
        assert table[0][:3] == ["Rock", "43", "33.33"]
        assert "Degrees of freedom: 2. The 5% mark is 5.99." in page.text
        assert page.soup.select_one(".dots")["d"].count("M") == 200
    assert counted[0].post(f"{room.url}/answer", answer="6.02").hook("answer") is None


@pytest.mark.parametrize(("lesson", "kinds"), [("predict", "gesture"), ("pattern", "outcome")])
def test_in_homework_a_student_works_out_their_own_counts(room, lesson, kinds):
    done, unfinished = play_alone(room, ["rrrrps", "r"], lesson, homework="yes")
    assert (unfinished.get().offers("answer"), done.get().soup.select(".working")) == (False, [])
    own = [row[kinds] for row in room.rows() if row["player"] == "Student 0"]
    counts = [*map(own.count, set(own)), 0, 0][:3]
    page = done.submit("answer", answer=f"{stats.chisquare(counts).statistic:.2f}")
    assert (page.hook("answer"), len(rows(page, ".working"))) == ("right", 4)


@pytest.mark.parametrize(
    ("hands", "headline"),
    [
        (["rrp"] * 8, "rock too often, 67% instead of 33%, and the gap is more than chance."),
        (["rrrrps"] * 2 + ["rpsrps"], "rock too often, 56% instead of 33%, but the gap could be chance."),
        (
            ["r" * 9 + "p" * 6 + "s" * 5] * 5 + ["r" * 10 + "p" * 5 + "s" * 5],
            "but the class is too small to tell if a few students account for it.",
        ),
        (["r" * 12] * 2 + ["rps" * 2] * 6, "but a few students may account for it."),
        (["rr"], "too few rounds to tell if that is chance."),
    ],
)
def test_the_headline_gives_the_direction_and_the_size_and_claims_no_more_than_the_tests(
    room, hands, headline
):
    play_alone(room, hands)
    told = words(uncover(room), ".finding")
    assert told.endswith(headline)


def test_predicting_the_class_is_about_gestures_against_the_learner_too(room):
    play_alone(room, ["r" * 15], opponent="learner")
    assert words(uncover(room), ".finding").startswith("The class threw rock too often, 100%")


def test_the_earnings_of_rock_pays_double_are_those_in_the_file(room):
    students = room.join("Ann", "Bob")
    start_lesson(room, "points")
    for gestures in ("rs", "rp", "rr", "ps", "rp", "sr"):
        room.play_round(students, gestures)
    projector = uncover(room)
    table = [[cell.replace("−", "-") for cell in row] for row in rows(projector, "#slide-figures")]
    assert [row[1:4] for row in table] == [["0", "-1", "+2"], ["+1", "0", "-1"], ["-2", "+1", "0"]]
    for name, *_, earned in table:
        in_file = mean(int(row["points"]) for row in room.rows() if row["gesture"] == name.lower())
        assert float(earned) == pytest.approx(in_file, abs=0.005)
    assert "The best reply to this class’s mix is rock." in projector.text


def test_the_habit_is_guessed_after_the_last_round(room):
    ann, bob = room.join("Ann", "Bob")
    start_lesson(room, "pattern", rounds=1)
    for student, guess in ((ann, "counter"), (bob, "copycat")):
        assert not student.get().offers("predict")
        assert len(student.throw("rock").soup.select("#predict button")) == 6
        student.submit("predict", prediction=guess)
    assert words(uncover(room), ".finding") == "Spike throws what beats your last gesture. 1 of 2 found it."


@pytest.mark.parametrize("lesson", ["points", "trios", "five"])
def test_no_expected_line_gives_the_answer_away(room, lesson):
    students = room.join(*"ABCDEF")
    start_lesson(room, lesson, rounds=1, hidden="yes")
    room.play_round(students, "rpsrps")
    room.command("end")
    for page in (room.command("reveal", step="counts"), students[0].get()):
        assert page.soup.select("[data-counts]")
        assert (page.soup.select("[data-expected], .reference"), "dashed" in page.text) == ([], False)
    assert room.command("reveal", step="verdict").soup.select("[data-expected]")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_rehearsal_shows_every_screen_and_the_lesson_keeps_its_name(room, lesson):
    room.join("Idle")
    start_lesson(room, lesson.name)
    assert "Too few rounds" in uncover(room).text
    pretend = another_room(room, pretend="yes")
    (phone,) = pretend.join("Real")
    assert lesson.question in words(start_lesson(pretend, lesson.name, rounds=2, hidden="yes"), "#caption")
    assert phone.get().soup.h1.text == lesson.question
    for _ in range(2):
        pretend.command("step")
    pretend.command("end")
    pretend.command("reveal", step="counts")
    predictions = pretend.command("reveal", step="verdict").hook("predictions")
    assert sum(int(each.partition(":")[2]) for each in predictions.split()) == 24
    assert any(column(pretend, "answer_right")) == (lesson.name != "strangers")
    assert lesson.question in pretend.host.get(f"{pretend.url}/manage").text


def test_rock_pays_double_is_no_homework(room):
    assert not room.projector().soup.select("#lesson-points [name=homework]")
    assert "cannot be homework" in start_lesson(room, "points", homework="yes").alert


@on_both_databases
def test_two_sections_are_compared_on_their_lessons_question_with_one_reveal(room):
    other = another_room(room, title="Year 9")
    play_alone(other, ["p" * 10] * 4)
    other.command("end")
    play_alone(room, ["r" * 10] * 3 + ["r" * 5 + "s" * 5] * 2)
    start_lesson(room, "trios", anyway="yes")
    room.command("end")
    room.host.get(f"{room.url}/compare")
    page = room.host.submit("reveal", step="counts")
    assert [chart["data-counts"] for chart in page.soup.select("[data-chart=gestures]")] == [
        "0 40 0",
        "40 0 10",
    ]
    assert "χ²" not in page.text
    assert "more than chance" in room.host.submit("reveal", step="verdict").text


def test_an_all_rock_class_differs_from_an_all_paper_one(room):
    play_alone(room, ["r" * 10] * 4)
    uncover(room)
    other = another_room(room)
    play_alone(other, ["p" * 10] * 4)
    uncover(other)
    assert "the gap is more than chance" in room.host.get(f"{room.url}/compare").text


def test_marking_a_student_away_lets_their_partner_play_on(room):
    ann, _bob = room.join("Ann", "Bob")
    room.experiment(opponent="classmate")
    room.throw(ann, "rock")
    room.press("Mark away: Bob", on="/manage")
    assert (ann.get().hook("you"), ann.page.offers("throw")) == ("rock", True)


def test_a_gap_in_the_ties_is_not_put_down_to_winners_and_losers(app):
    winners_losers_ties = np.array([[[41.0, 59], [39, 61], [5, 95]]] * 3)
    check = Check(Stratified(winners_losers_ties), ByStudent([[1.0, 1]] * 30, 2))
    with app.test_request_context(), speaking("en"):
        told = headlines.staying(Checked(Experiment(), {Question.STAYING: check}))
    assert without_markers(told).endswith(
        "41% of the time and losers 39%, but that could be chance, as the test also counts ties."
    )


def test_whoever_has_read_the_habit_cannot_guess_it_after_a_reopening(room):
    early, late = play_alone(room, ["rr", "r"], "pattern")
    uncover(room)
    room.command("reopen")
    assert (early.get().offers("predict"), room.throw(late, "rock").offers("predict")) == (False, True)
