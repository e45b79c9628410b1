"""The two tests behind each verdict, once an experiment has ended.

People are not independent throws: two students who tap only rock can tip a whole class's counts. So each
question is tested on the throws, and then again with every student as one piece of evidence.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Any

from app.game.activities import findings
from app.game.activities.experiment import Experiment
from app.game.activities.findings import LEVEL, PATTERNS, Question
from app.game.activities.record import Played, Record
from app.game.activities.seating import ALONE
from app.game.rules import Outcome
from app.game.statistics import (
    LEAST_EXPECTED,
    ByStudent,
    ChanceTest,
    ChiSquare,
    Stratified,
    TwoWay,
    step_from,
)


class Gap(Enum):
    """What lies behind the gap between the counts and chance."""

    UNTESTED = auto()
    COULD_BE_CHANCE = auto()
    TOO_FEW_STUDENTS = auto()
    MAYBE_A_FEW = auto()
    WHOLE_CLASS = auto()


@dataclass(frozen=True)
class Check:
    by_throw: ChanceTest
    by_student: ByStudent

    @property
    def gap(self) -> Gap:
        if not self.by_throw.enough:
            return Gap.UNTESTED
        if not self.by_throw.is_significant(LEVEL):
            return Gap.COULD_BE_CHANCE
        if not self.by_student.could_pass(LEVEL):
            return Gap.TOO_FEW_STUDENTS
        return Gap.WHOLE_CLASS if self.by_student.is_significant(LEVEL) else Gap.MAYBE_A_FEW


Checks = dict[Question, Check]


def of(experiment: Experiment, record: Record) -> Checks:
    """A check of each question that fits the experiment, the verdict's first."""
    return {question: _check(experiment, question, record) for question in findings.questions(experiment)}


def between(first: tuple[Experiment, Record], second: tuple[Experiment, Record], question: Question) -> Check:
    """The check of two experiments against each other. Whoever played in both counts once."""
    students = [
        [_kinds(experiment, question, record.get(seat, ())) for experiment, record in (first, second)]
        for seat in {*first[1], *second[1]}
    ]
    rows = findings.side_by_side(first[0], second[0], question)
    return _two_way(_without_the_rare(rows) if question is Question.GESTURES else rows, students)


def _without_the_rare(rows: Sequence[ChiSquare[Any]]) -> Sequence[ChiSquare[Any]]:
    """A gesture that both classes all but ignored would leave nothing to test, so it is left out."""
    smaller_share = min(row.total for row in rows) / (sum(row.total for row in rows) or 1)
    kept = [
        kind
        for kind in rows[0].counts
        if smaller_share * sum(row.counts[kind] for row in rows) >= LEAST_EXPECTED
    ]
    return [ChiSquare({kind: row.counts[kind] for kind in kept}) for row in rows] if len(kept) > 1 else rows


def _check(experiment: Experiment, question: Question, record: Record) -> Check:
    if question is Question.STAYING:
        return _staying(experiment, record)
    if question is Question.HALVES:
        return _halves(experiment, record)
    test = findings.test(experiment, question)
    students = [Counter(_kinds(experiment, question, rounds)) for rounds in record.values()]
    return Check(test, ByStudent([test.gaps_of(counts) for counts in students], test.degrees_of_freedom))


def _halves(experiment: Experiment, record: Record) -> Check:
    """The two halves' outcomes against each other.

    The same students play both, so the second check takes a student's two halves as one piece of evidence.
    Those who stopped early are kept: leaving out whoever gave up after losing would flatter the first half.
    """
    students = [
        [[each.outcome for each in rounds if each.randomised == second] for second in (False, True)]
        for rounds in record.values()
    ]
    return _two_way(findings.halves(experiment), students)


def _two_way(rows: Sequence[ChiSquare[Any]], students: Iterable[Sequence[Sequence[object]]]) -> Check:
    """The check of rows of counts against each other. A student is what their rounds count as in each row."""
    test = TwoWay([list(row.counts.values()) for row in rows])
    parts = [[[own.count(kind) for kind in rows[0].counts] for own in student] for student in students]
    return Check(test, ByStudent([test.gaps_of(part) for part in parts], test.degrees_of_freedom))


def _staying(experiment: Experiment, record: Record) -> Check:
    """Staying by the last outcome, within each last gesture.

    A class that favours rock both repeats rock most and ties most with it, with no memory at all.
    """
    students = []
    for rounds in record.values():
        seen = Counter(
            (before.gesture, before.outcome, before.gesture == after.gesture)
            for before, after in _moves(experiment, rounds)
        )
        students.append(
            [
                [[seen[gesture, outcome, True], seen[gesture, outcome, False]] for outcome in Outcome]
                for gesture in experiment.rules.gestures
            ]
        )
    test = Stratified.pooling(students, (len(experiment.rules.gestures), len(Outcome), 2))
    return Check(test, ByStudent([test.gaps_of(tables) for tables in students], test.degrees_of_freedom))


def _kinds(experiment: Experiment, question: Question, rounds: Sequence[Played]) -> list[object]:
    """What one student's rounds count as, for this question. A round between students counts for one."""
    if question is Question.GESTURES:
        all_random = findings.all_random(experiment)
        return [each.gesture for each in rounds if each.randomised == all_random]
    if question is Question.STEPS:
        return [step_from(before.gesture, after.gesture) for before, after in _moves(experiment, rounds)]
    if question is Question.STAYING:
        moves = (
            (before.outcome, before.gesture == after.gesture) for before, after in _moves(experiment, rounds)
        )
        return [findings.RULE_OF_THUMB.get(move) for move in moves]
    counted = [each for each in rounds if each.counted and not (experiment.in_halves and each.randomised)]
    if question is Question.TRIOS:
        return [PATTERNS[each.gestures] for each in counted]
    if question is Question.OUTCOMES and experiment.seating is ALONE:
        return [each.outcome for each in counted]
    return ["tied" if each.outcome is Outcome.TIE else "decided" for each in counted]


def _moves(experiment: Experiment, rounds: Sequence[Played]) -> Iterator[tuple[Played, Played]]:
    for before, after in pairwise(rounds):
        if experiment.counts_as_move(before.randomised, after.randomised):
            yield before, after
