"""The routes of the statistics page, its download and its reset."""

from datetime import UTC, datetime

from flask import Blueprint, Response, render_template, session, url_for
from flask.typing import ResponseReturnValue

from app.game.computer import Opponent
from app.game.habits import find_habits, net_wins
from app.store.players import parts
from app.store.solo import history, learners
from app.web import belongings
from app.web.downloads import csv_download
from app.web.forms import see
from app.web.player import player_id, tallies
from app.web.solo import games
from app.web.stats import report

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
    "rules",
)


@blueprint.get("/stats")
def show() -> str:
    outcomes = history.outcomes(player_id())
    lifetime = tallies().rounds
    habits = find_habits(history.rounds(player_id()))
    return render_template(
        "stats/show.html",
        tallies=tallies(),
        against={
            Opponent(name): record for name, record in tallies().against.items() if name in tuple(Opponent)
        },
        report=report.of(habits, history.left_out(player_id()), history.randomised(player_id())),
        net_wins=list(
            enumerate(net_wins(outcomes, lifetime.net), start=max(0, lifetime.total - len(outcomes)))
        ),
        belongings=belongings.own(),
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
            row.rules,
        )
        for row in history.rows(player_id())
    )
    return csv_download("rps-history.csv", COLUMNS, rows)


@blueprint.get("/stats/reset")
def confirm_reset() -> str:
    return render_template("stats/reset.html", tallies=tallies())


@blueprint.post("/stats/reset")
def reset() -> ResponseReturnValue:
    history.clear(player_id())
    learners.forget(player_id())
    for part in ("tallies", parts.SET_ASIDE):
        session.pop(part, None)
    games.start_again(games.current())
    return see(url_for("stats.show"))
