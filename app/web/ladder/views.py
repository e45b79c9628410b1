"""The ladder's page: the rivals, the player's best against each, and their challenges."""

from dataclasses import dataclass

from flask import Blueprint, render_template

from app.game.computer import Opponent
from app.game.formats import GO_ROUNDS
from app.game.ladder import CLEARED_BY, RUNGS, clears
from app.game.solo import Solo
from app.store import challenges
from app.web.player import player_id, solo_game

blueprint = Blueprint("ladder", __name__)


@dataclass(frozen=True, slots=True)
class Rung:
    opponent: Opponent
    best: int | None
    cleared: bool
    under_way: bool


@blueprint.get("/ladder")
def show() -> str:
    rungs = [_rung(solo_game(), opponent) for opponent in RUNGS]
    return render_template(
        "ladder/show.html",
        rungs=rungs,
        rounds=GO_ROUNDS,
        cleared_by=CLEARED_BY,
        cleared=sum(rung.cleared for rung in rungs),
        next_up=next((rung for rung in rungs if not rung.cleared), None),
        challenges=challenges.of_player(player_id()),
    )


def _rung(game: Solo, opponent: Opponent) -> Rung:
    best = game.tallies.best_goes.get(opponent)
    under_way = game.under_way and game.format.on_ladder and game.opponent is opponent
    return Rung(opponent, best, clears(best), under_way)
