"""What an ended experiment's rounds show. A worker reads them once: they are final, and every phone asks."""

from collections import Counter
from dataclasses import dataclass, field
from threading import Lock

from flask import current_app

from app.game.activities import Experiment, checks, earnings
from app.game.activities.checks import Checks
from app.game.rules import Gesture
from app.store.rooms import credits, results
from app.store.rooms.activities import StoredActivity

REMEMBERED = 128

_working_out = Lock()


@dataclass(frozen=True)
class Checked:
    """An experiment, with nothing else until it has ended."""

    experiment: Experiment
    checks: Checks = field(default_factory=dict)
    earned: dict[Gesture, float] = field(default_factory=dict)
    predictions: Counter[str] = field(default_factory=Counter)  # final once the verdict shows
    students: int = 0


def of(stored: StoredActivity[Experiment]) -> Checked:
    if not stored.activity.ended:
        return Checked(stored.activity)
    remembered: dict[int, tuple[StoredActivity[Experiment], Checked]]
    remembered = current_app.extensions.setdefault("checks", {})

    def recall() -> Checked | None:
        # The id alone will not do: SQLite gives a deleted activity's to another.
        of_which, known = remembered.get(stored.id, (None, None))
        return known if of_which == stored else None

    if known := recall():
        return known
    with _working_out:
        known = recall() or _read(stored)
        remembered[stored.id] = stored, known
        if len(remembered) > REMEMBERED:
            del remembered[next(iter(remembered))]
        return known


def _read(stored: StoredActivity[Experiment]) -> Checked:
    experiment, record = stored.activity, results.record(stored.id)
    predictions = Counter(done.prediction for done in credits.by_seat(stored.id).values() if done.prediction)
    earned = earnings.earned(experiment.rules, record)
    return Checked(experiment, checks.of(experiment, record), earned, predictions, len(record))
