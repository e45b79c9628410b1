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
    remembered: dict[tuple[str, int], Checks] = current_app.extensions.setdefault("checks", {})
    key = stored.room_id, stored.number  # SQLite uses a deleted activity's id again
    if known := remembered.get(key):
        return known
    with _working_out:
        if key not in remembered:
            if len(remembered) >= REMEMBERED:
                del remembered[next(iter(remembered))]
            remembered[key] = checks.of(stored.activity, results.record(stored.id))
        return remembered[key]
