"""A player's statistics."""

from datetime import UTC, datetime

from flask import Blueprint, Response, render_template, session, url_for
from flask.typing import ResponseReturnValue

from app.game.computer import first_throw
from app.game.habits import find_habits, net_wins
from app.game.rules import Outcome
from app.game.statistics import count_of
from app.store import history, learners
from app.web import findings
from app.web.downloads import csv_download
from app.web.forms import see
from app.web.player import player_id, rng, solo_game

blueprint = Blueprint("stats", __name__)

COLUMNS = (
    "round",
    "time_utc",
    "match",
    "format",
    "opponent",
    "gesture",
    "opponent_gesture",
    "outcome",
    "randomised",
)


@blueprint.get("/stats")
def show() -> str:
    tallies = solo_game().tallies
    rounds = history.rounds(player_id())
    lifetime = tallies.rounds
    randomised = count_of(Outcome, [round.outcome for round in rounds if round.you_randomised])
    return render_template(
        "stats/show.html",
        tallies=tallies,
        findings=findings.of(find_habits(rounds), randomised),
        net_wins=list(enumerate(net_wins(rounds, lifetime.net), start=lifetime.total - len(rounds))),
        kept_rounds=history.KEPT_ROUNDS,
    )


@blueprint.get("/stats.csv")
def download() -> Response:
    rows = (
        (
            row.number,
            f"{datetime.fromtimestamp(row.played_at, UTC):%Y-%m-%d %H:%M:%S}",
            row.match,
            row.format,
            row.opponent,
            row.gesture or "invalid",
            row.opponent_gesture,
            row.outcome,
            row.randomised,
        )
        for row in history.rows(player_id())
    )
    return csv_download("rps-history.csv", COLUMNS, rows)


@blueprint.get("/stats/reset")
def confirm_reset() -> str:
    return render_template("stats/reset.html", tallies=solo_game().tallies)


@blueprint.post("/stats/reset")
def reset() -> ResponseReturnValue:
    game = solo_game()
    history.clear(player_id())
    learners.forget(player_id())
    session["solo"] = game.reset(first_throw(rng, game.opponent))
    return see(url_for("stats.show"))
