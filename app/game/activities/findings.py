"""The questions that an experiment's pool can answer, and what chance would have answered."""

import math
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from app.game.activities.base import Throws
from app.game.activities.experiment import Experiment
from app.game.activities.seating import ALONE, STRANGERS, TRIOS
from app.game.computer import Opponent
from app.game.rules import CLASSIC, LIZARD_SPOCK, Gesture, Outcome, Rules, judge
from app.game.statistics import ChiSquare, Step

LEVEL = 0.05
# The patterns of a round of three, by how many different gestures it had.
PATTERNS = {1: "all-same", 2: "two-same", 3: "all-different"}
MOVES = ("stay", "shift")
# Whether a move fits "winners stay and losers shift", by the last outcome and whether the player stayed.
RULE_OF_THUMB = {
    (Outcome.WIN, True): "fits",
    (Outcome.LOSS, False): "fits",
    (Outcome.WIN, False): "breaks",
    (Outcome.LOSS, True): "breaks",
}


class Question(StrEnum):
    HALVES = "halves"
    TRIOS = "trios"
    GESTURES = "gestures"
    STAYING = "staying"
    OUTCOMES = "outcomes"
    TIES = "ties"
    STEPS = "steps"


def questions(experiment: Experiment) -> list[Question]:
    """The questions that fit its settings. The verdict rests on the first alone."""
    fitting = [Question.GESTURES, Question.OUTCOMES]
    if experiment.seating is TRIOS:
        fitting = [Question.TRIOS, Question.GESTURES]
    elif experiment.seating is STRANGERS:
        fitting.insert(1 if experiment.rules.has_points else 0, Question.STAYING)
    elif experiment.computer is not Opponent.RANDOM:
        fitting.reverse()
    if experiment.rules == LIZARD_SPOCK and Question.OUTCOMES in fitting:
        fitting.remove(Question.OUTCOMES)
        fitting.insert(0, Question.TIES)
    if experiment.in_halves:
        fitting.insert(0, Question.HALVES)
    return [*fitting, Question.STEPS] if experiment.rules == CLASSIC else fitting


def test(experiment: Experiment, question: Question) -> ChiSquare[Any]:
    """The test of a question's counts against their shares. For the two that have rows, see `checks`."""
    if question in (Question.STAYING, Question.HALVES):
        raise ValueError("That question has more than one row of counts.")
    if question is Question.STEPS:
        return ChiSquare(experiment.pool.of("step", Step))
    if question is Question.TIES:
        return _decided_or_tied(experiment)
    return gestures(experiment) if question is Question.GESTURES else outcomes(experiment)


def all_random(experiment: Experiment) -> bool:
    """Whether every throw is random: by its settings, or because nobody ever chose a gesture."""
    nobody_chose = not any(experiment.pool.of("chosen", experiment.rules.gestures).values())
    return experiment.throws is Throws.RANDOM or (
        experiment.ended and nobody_chose and experiment.pool.rounds > 0
    )


def gestures(experiment: Experiment) -> ChiSquare[Gesture]:
    counts = experiment.pool.of(
        "randomised" if all_random(experiment) else "chosen", experiment.rules.gestures
    )
    return ChiSquare(counts, experiment.rules.shares)


def gestures_by_round(experiment: Experiment, most: int) -> list[tuple[int, int, dict[Gesture, int]]]:
    """The rounds in a few equal spans: the first and last of each, and what was thrown in it."""
    width, spans = math.ceil(experiment.rounds / most), []
    for first in range(1, experiment.rounds + 1, width):
        last = min(first + width - 1, experiment.rounds)
        rounds = [experiment.pool.of(f"round {n}", experiment.rules.gestures) for n in range(first, last + 1)]
        spans.append((first, last, {gesture: sum(each[gesture] for each in rounds) for gesture in rounds[0]}))
    return spans


def outcomes(experiment: Experiment) -> ChiSquare[str]:
    """The test of outcomes: the chosen half's, where there are two.

    Each round counts once, so between students it is only decided or tied.
    """
    if experiment.seating is TRIOS:
        counts = experiment.pool.of("different", PATTERNS)
        return ChiSquare(
            {PATTERNS[n]: count for n, count in counts.items()}, _shares(trio_ways(experiment.rules))
        )
    if experiment.seating is not ALONE:
        return _decided_or_tied(experiment)
    shares = outcome_shares(experiment.rules)
    return ChiSquare[str](experiment.pool.of("outcome", shares.keys()), dict(shares.items()))


def halves(experiment: Experiment) -> tuple[ChiSquare[str], ChiSquare[str]]:
    """The outcomes of the chosen throws, and those of the random ones."""
    chosen = outcomes(experiment)
    return chosen, ChiSquare(experiment.pool.of("second half", chosen.counts), chosen.shares)


@cache
def outcome_shares(rules: Rules, sides: int = 2) -> Mapping[Outcome, Fraction]:
    """How often one side gets each outcome, when all play the shares that nobody can exploit."""
    shares, expected = rules.shares, dict.fromkeys(Outcome, Fraction())
    for own, *others in product(shares, repeat=sides):
        met = Counter(judge(own, other) for other in others)
        expected[Outcome.of(met[Outcome.WIN] - met[Outcome.LOSS])] += math.prod(
            map(shares.__getitem__, [own, *others])
        )
    return expected


def trio_ways(rules: Rules) -> dict[str, int]:
    """In how many ways three gestures can make each pattern."""
    ways = Counter(len(set(three)) for three in product(rules.gestures, repeat=3))
    return {pattern: ways[different] for different, pattern in PATTERNS.items()}


def staying(experiment: Experiment) -> dict[Outcome, dict[str, int]]:
    return {outcome: experiment.pool.of(f"after {outcome}", MOVES) for outcome in Outcome}


def staying_shares(experiment: Experiment) -> dict[str, Fraction] | None:
    totals = {move: sum(row[move] for row in staying(experiment).values()) for move in MOVES}
    return _shares(totals) if any(totals.values()) else None


def comparable(first: Experiment, second: Experiment) -> bool:
    return first.rules == second.rules and first.seating.sides == second.seating.sides


def to_compare(first: Experiment, second: Experiment, asked: Question | None) -> Question:
    """The question on which two experiments are compared: the one that both asked, or else their outcomes."""
    if asked in (Question.GESTURES, Question.STAYING, Question.TIES):
        return asked
    if first.seating is TRIOS:
        return Question.TRIOS
    return Question.OUTCOMES if first.seating is second.seating is ALONE else Question.TIES


def side_by_side(first: Experiment, second: Experiment, question: Question) -> list[ChiSquare[Any]]:
    return [
        _rule_of_thumb(each) if question is Question.STAYING else test(each, question)
        for each in (first, second)
    ]


def _rule_of_thumb(experiment: Experiment) -> ChiSquare[str]:
    counts, rows = dict.fromkeys(RULE_OF_THUMB.values(), 0), staying(experiment)
    for (outcome, stayed), kind in RULE_OF_THUMB.items():
        counts[kind] += rows[outcome]["stay" if stayed else "shift"]
    return ChiSquare(counts)


def _decided_or_tied(experiment: Experiment) -> ChiSquare[str]:
    wins, losses, ties = experiment.pool.of("outcome", (Outcome.WIN, Outcome.LOSS, Outcome.TIE)).values()
    share = outcome_shares(experiment.rules)[Outcome.TIE]
    return ChiSquare({"decided": wins + losses, "tied": ties}, {"decided": 1 - share, "tied": share})


def _shares(counts: dict[str, int]) -> dict[str, Fraction]:
    return {kind: Fraction(count, sum(counts.values())) for kind, count in counts.items()}
