"""An ended experiment's checks, which a worker works out once: its rounds are final, and every phone asks."""

from threading import Lock

from flask import current_app

from app.game.activities import Experiment, checks
from app.game.activities.checks import Checks
from app.store.rooms import results
from app.store.rooms.activities import StoredActivity

REMEMBERED = 128

_working_out = Lock()


def of(stored: StoredActivity[Experiment]) -> Checks:
    """Its checks, or none until it has ended."""
    if not stored.activity.ended:
        return {}
    remembered: dict[int, tuple[StoredActivity[Experiment], Checks]]
    remembered = current_app.extensions.setdefault("checks", {})

    def recall() -> Checks | None:
        # The id alone will not do: SQLite gives a deleted activity's to another.
        of_which, known = remembered.get(stored.id, (None, None))
        return known if of_which == stored else None

    if known := recall():
        return known
    with _working_out:
        known = recall() or checks.of(stored.activity, results.record(stored.id))
        remembered[stored.id] = stored, known
        if len(remembered) > REMEMBERED:
            del remembered[next(iter(remembered))]
        return known
