"""What each gesture is worth against a class, where wins differ in worth."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean

from app.game.activities.record import Record
from app.game.rules import GESTURES, Gesture, Rules, judge


def earned(rules: Rules, record: Record) -> dict[Gesture, float]:
    """The points that each gesture earned a round, of those that were thrown."""
    seen = Counter((each.gesture, each.outcome) for rounds in record.values() for each in rounds)
    met = {you: [seen[you, judge(you, them)] for them in GESTURES] for you in GESTURES}
    return {you: _mean(rules, you, counts) for you, counts in met.items() if any(counts)}


def best_reply(rules: Rules, thrown: Mapping[Gesture, int]) -> tuple[Gesture, float]:
    """The gesture that would earn most against this mix, and what it would earn a round."""
    worth = {you: _mean(rules, you, [thrown[them] for them in GESTURES]) for you in GESTURES}
    return max(worth.items(), key=lambda each: each[1])


def _mean(rules: Rules, you: Gesture, met: list[int]) -> float:
    return fmean([rules.points(you, them) for them in GESTURES], met)
