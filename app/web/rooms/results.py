"""What the projector and the phones both show of an activity."""

from typing import Any

from app.game.bracket import Bracket
from app.game.pool import Pool
from app.game.statistics import ChiSquare
from app.store.rooms.seats import Seat
from app.web.charts import bar_chart


def experiment_results(pool: Pool) -> dict[str, Any]:
    return {
        "pool": pool,
        "bars": lambda caption, counts: bar_chart(caption, counts, str.title),
        "gesture_test": ChiSquare(pool.chosen),
        "step_test": ChiSquare(pool.steps),
        "outcome_test": ChiSquare(pool.outcomes),
    }


def knockout_results(bracket: Bracket, everyone: dict[int, Seat]) -> dict[str, Any]:
    return {"bracket": bracket, "names": {seat.id: seat.name for seat in everyone.values()}}
