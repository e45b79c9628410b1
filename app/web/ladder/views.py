"""The page of rivals: today's, the player's own bot, the ladder with their best scores, and challenges."""

from dataclasses import dataclass

from flask import Blueprint, render_template

from app.game import daily_rivals
from app.game.computer import Opponent
from app.game.formats import GO_ROUNDS
from app.game.ladder import CLEARED_BY, RUNGS, clears
from app.game.solo import Solo
from app.store import bots, challenges, clock, dailies
from app.web.player import player_id, solo_game

blueprint = Blueprint("ladder", __name__)


@dataclass(frozen=True, slots=True)
class Rung:
    opponent: Opponent
    best: int | None
    cleared: bool
    under_way: bool


@dataclass(frozen=True, slots=True)
class Today:
    """Where the player stands with the daily rival."""

    name: str
    under_way: bool
    net: int | None
    streak: int


@blueprint.get("/ladder")
def show() -> str:
    rungs = [_rung(solo_game(), opponent) for opponent in RUNGS]
    bot = bots.of_player(player_id())
    return render_template(
        "ladder/show.html",
        today=_today(),
        bot_name=bot.name if bot else None,
        rungs=rungs,
        rounds=GO_ROUNDS,
        cleared_by=CLEARED_BY,
        cleared=sum(rung.cleared for rung in rungs),
        next_up=next((rung for rung in rungs if not rung.cleared), None),
        challenges=challenges.of_player(player_id()),
    )


def _today() -> Today:
    daily, today = dailies.of_player(player_id()), clock.today()
    net = daily.latest.go.net if daily.latest and not daily.may_start(today) else None
    return Today(daily_rivals.name_on(today), daily.under_way, net, daily.streak(today))


def _rung(game: Solo, opponent: Opponent) -> Rung:
    best = game.tallies.best_goes.get(opponent)
    under_way = game.under_way and game.format.on_ladder and game.opponent is opponent
    return Rung(opponent, best, clears(best), under_way)
