"""What a room can do. Each activity is a value: told what happened, it returns what changes."""

from app.game.activities.at_tables import AtTables
from app.game.activities.base import Activity, Changes, Refusal
from app.game.activities.experiment import Experiment
from app.game.activities.knockout import Knockout
from app.game.activities.league import League
from app.game.activities.line_up import LineUp

KINDS: dict[str, type[Activity]] = {kind.kind: kind for kind in (Experiment, Knockout, LineUp, League)}

__all__ = [
    "KINDS",
    "Activity",
    "AtTables",
    "Changes",
    "Experiment",
    "Knockout",
    "League",
    "LineUp",
    "Refusal",
]
