"""The routes of the daily rival."""

from dataclasses import replace

from flask import Blueprint, render_template, session, url_for
from flask.typing import ResponseReturnValue

from app.game.ladder import Go
from app.store import clock, dailies
from app.web import forms
from app.web.daily.page import daily_view, rival_on
from app.web.forms import see
from app.web.ladder import counting
from app.web.language import _
from app.web.player import player_id, rng, solo_game

blueprint = Blueprint("daily", __name__)


@blueprint.get("/daily")
def show() -> str:
    view = daily_view(dailies.of_player(player_id()))
    if view.go is None:
        return render_template("daily/offer.html", daily=view)
    return render_template("daily/result.html" if view.go.ending else "daily/go.html", daily=view)


@blueprint.post("/daily")
def start() -> ResponseReturnValue:
    daily, today = dailies.of_player(player_id()), clock.today()
    if daily.may_start(today):
        session["solo"], match_number = solo_game().lend_match_number()
        dailies.save(player_id(), daily.start(Go.against_bot(rng, rival_on(today)), today, match_number))
    return see(url_for("daily.show"))


@blueprint.post("/daily/throw")
def throw() -> ResponseReturnValue:
    daily, page = dailies.of_player(player_id()), url_for("daily.show")
    if daily.latest is None:
        forms.ask_again(_("Press Play before you throw."), page)
    match = daily.latest.go.match
    if match.over and forms.number("turn") == daily.turn - 1:
        # The last throw has come again, perhaps after midnight, and is owed its result.
        dailies.save(player_id(), daily.seen_on(clock.today()))
    if forms.number("turn") != daily.turn or match.over:
        return forms.stale_throw(page, match.last.your_throw if match.last else None, daily.turn - 1)
    played = daily.latest.play(rng, forms.throw(page, match.rules).gesture, clock.today())
    daily = daily.after(played)
    dailies.save(player_id(), daily)
    counting.count_last_round(played.go, played.match_number)
    if played.go.match.over:
        session["solo"] = replace(solo_game(), latest_daily=max(daily.finished_days))
    return see(page)
