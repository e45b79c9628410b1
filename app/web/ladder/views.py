"""The page of rivals: today's, the player's own bot, the ladder with their best scores, and challenges."""

from dataclasses import dataclass

from flask import Blueprint, render_template

from app.game.computer import Opponent
from app.game.formats import TRY_ROUNDS
from app.game.ladder import CLEARED_BY, RUNGS, clears
from app.game.tries import Try
from app.store import bots, challenges
from app.web.daily import today
from app.web.player import player_id, tallies
from app.web.solo import games

blueprint = Blueprint("ladder", __name__)


@dataclass(frozen=True, slots=True)
class Rung:
    opponent: Opponent
    best: int | None
    cleared: bool
    under_way: bool


@blueprint.get("/ladder")
def show() -> str:
    game = games.current()
    climbing = game.opponent if isinstance(game, Try) and game.match.under_way else None
    rungs = [_rung(opponent, opponent is climbing) for opponent in RUNGS]
    bot = bots.of_player(player_id())
    return render_template(
        "ladder/show.html",
        today=today.looked_up(),
        bot_name=bot.name if bot else None,
        rungs=rungs,
        rounds=TRY_ROUNDS,
        cleared_by=CLEARED_BY,
        cleared=sum(rung.cleared for rung in rungs),
        next_up=next((rung for rung in rungs if not rung.cleared), None),
        challenges=challenges.of_player(player_id()),
    )


def _rung(opponent: Opponent, under_way: bool) -> Rung:
    best = tallies().best_tries.get(opponent)
    return Rung(opponent, best, clears(best), under_way)
