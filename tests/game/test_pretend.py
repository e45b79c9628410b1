from collections import Counter
from random import Random

import pytest

from app.game.activities import Experiment, findings
from app.game.activities.base import Throws
from app.game.pretend import students
from app.game.rules import CLASSIC, LIZARD_SPOCK, Gesture
from app.game.table import Chair, Result, Table
from benchmarks.pretend.verdicts import LESSON, edge, played


def thrown(seat, *earlier, **settings):
    table = Table((Chair(seat, recent=tuple(Result(Gesture(each), 0) for each in earlier)),))
    experiment, rng = Experiment(**settings), Random(1)
    return [students.throw(experiment, table, seat, rng) for _ in range(300)]


def test_students_differ_as_their_people_did():
    def after_two_rocks(seat):
        return Counter(each.gesture for each in thrown(seat, "rock", "rock")).most_common(1)[0][0]

    assert [after_two_rocks(seat) for seat in (10, 9, 7)] == ["rock", "paper", "scissors"]


def test_a_student_may_take_a_step_that_their_person_never_did_so_no_tie_lasts_for_ever():
    assert {each.gesture for each in thrown(2, "rock", "rock")} == set(CLASSIC.gestures)


def test_students_use_all_five_gestures():
    assert {each.gesture for each in thrown(1, "spock", "lizard", rules=LIZARD_SPOCK)} == set(
        LIZARD_SPOCK.gestures
    )


@pytest.mark.parametrize("throws", [Throws.CHOSEN, Throws.EITHER, Throws.RANDOM])
def test_students_choose_unless_they_may_not(throws):
    assert {each.randomised for each in thrown(1, throws=throws)} == {throws is Throws.RANDOM}


def test_the_learner_reads_their_chosen_throws_and_not_their_random_ones():
    chosen, drawn = findings.halves(played(LESSON, Random(0)))
    assert edge(chosen.counts) > 10 > abs(edge(drawn.counts))


def test_each_student_keeps_a_bot_of_their_own():
    assert students.bot(5) == students.bot(5)
    assert len({students.bot(seat).notation for seat in range(students.CLASS_SIZE)}) == students.CLASS_SIZE
