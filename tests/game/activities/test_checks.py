"""Whole classes with known habits, or none, played through the real experiment."""

from collections import defaultdict
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game.activities import Experiment, checks, findings
from app.game.activities.base import Throws
from app.game.activities.checks import Gap
from app.game.activities.findings import Question
from app.game.activities.record import Played
from app.game.rules import CLASSIC, GESTURES, LIZARD_SPOCK, Rules, what_beats
from tests.game.activities.room import Room, events

ROCK, PAPER, SCISSORS = GESTURES
STUDENTS = 30
FOND_OF_ROCK = (45, 33, 22)


def record_of(room):
    record = defaultdict(list)
    for _table, line in room.record:
        played = Played(
            line.result.gesture, line.outcome, line.result.randomised, line.counted, line.gestures
        )
        record[line.seat].append(played)
    return record


def checks_of(room):
    return checks.of(room.activity.end().activity, record_of(room))


@given(
    st.builds(
        Experiment,
        rounds=st.integers(1, 6),
        opponent=st.sampled_from(["random", "copycat", "classmate", "trio", "stranger", "stranger"]),
        rules=st.sampled_from([CLASSIC, CLASSIC, LIZARD_SPOCK, Rules(worth=(2, 1, 1))]),
        throws=st.sampled_from(Throws),
    ).filter(lambda experiment: not experiment.refusal(1)),
    st.integers(1, 9),
    events,
)
def test_the_students_parts_add_up_to_the_pool(experiment, players, happenings):
    room = Room(experiment, players)
    room.undergo(happenings)
    while awaited := room.awaited():
        room.throw(awaited[0], randomised=room.rng.random() < 0.3)
    ended = room.activity.end().activity
    for question, check in checks_of(room).items():
        test = check.by_throw
        if question is Question.STAYING:
            pooled = [list(row.values()) for row in findings.staying(ended).values()]
            assert test.tables.sum(axis=0).tolist() == pooled
            gaps = (pooled - test.expected)[:-1, 0]
        elif question is Question.HALVES:
            gaps = [float(count - expected) for count, expected in test.cells][:2]
        else:
            gaps = [float(count - expected) for count, expected in test.cells][:-1]
        assert sum(map(np.array, check.by_student.gaps), np.zeros(len(gaps))) == pytest.approx(gaps, abs=1e-9)


# A class is a function that makes its students. Each picks a gesture, given their last result if any.


def drawing(rng, weights):
    return lambda _last: rng.choices(GESTURES, weights)[0]


def stepping(rng, weights):
    def pick(last):
        if last is None:
            return rng.choice(GESTURES)
        up = what_beats(last.gesture)
        return rng.choices((last.gesture, up, what_beats(up)), weights)[0]

    return pick


def mild_leaning(rng):
    return [rng.gammavariate(5, 1) for _ in GESTURES]


def mild_favourites(rng):
    return [drawing(rng, mild_leaning(rng)) for _ in range(STUDENTS)]


def mild_favourite_steps(rng):
    return [stepping(rng, mild_leaning(rng)) for _ in range(STUDENTS)]


def two_tap_only_rock(rng):
    return [drawing(rng, (1, 0, 0))] * 2 + [drawing(rng, (1, 1, 1))] * (STUDENTS - 2)


def fond_of_rock(rng):
    return [drawing(rng, FOND_OF_ROCK)] * STUDENTS


def winners_stay(rng):
    """After one win in five they stay on purpose."""

    def pick(last):
        stays = last and last.outcome == "win" and rng.random() < 0.2
        return last.gesture if stays else rng.choices(GESTURES, FOND_OF_ROCK)[0]

    return [pick] * STUDENTS


def lesson(make_class, seed, **settings):
    room = Room(Experiment(throws=Throws.CHOSEN, **settings), STUDENTS, seed)
    students = make_class(Random(f"class {seed}"))
    for _ in range(room.activity.rounds):
        for seat, pick in enumerate(students, 1):
            recent = room.chair(seat).recent
            room.throw(seat, pick(recent[-1] if recent else None))
    return checks_of(room)


def share(gaps, *counted):
    return sum(gap in counted for gap in gaps) / len(gaps)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make_class", "asked"),
    [
        (mild_favourites, [Question.GESTURES]),
        (mild_favourite_steps, [Question.STEPS]),
        (two_tap_only_rock, [Question.GESTURES, Question.STEPS]),
    ],
)
def test_few_classes_are_told_of_a_habit_that_only_some_students_have(make_class, asked):
    lessons = [lesson(make_class, seed, opponent="classmate") for seed in range(300)]
    for question in asked:
        gaps = [each[question].gap for each in lessons]
        assert share(gaps, Gap.WHOLE_CLASS) <= 0.08
        assert share(gaps, Gap.WHOLE_CLASS, Gap.MAYBE_A_FEW) > 0.15, "the textbook test alone is fooled"


@pytest.mark.slow
def test_few_classes_without_a_memory_are_told_that_winners_stay():
    lessons = [lesson(fond_of_rock, seed, opponent="stranger", rounds=100) for seed in range(200)]
    assert share([each[Question.STAYING].gap for each in lessons], Gap.WHOLE_CLASS, Gap.MAYBE_A_FEW) <= 0.08


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make_class", "question", "settings"),
    [
        (fond_of_rock, Question.GESTURES, {"opponent": "classmate"}),
        (winners_stay, Question.STAYING, {"opponent": "stranger", "rounds": 30}),
    ],
)
def test_most_classes_with_a_habit_are_told_of_it(make_class, question, settings):
    gaps = [lesson(make_class, seed, **settings)[question].gap for seed in range(100)]
    assert share(gaps, Gap.WHOLE_CLASS) >= 0.7
