"""The routes of the daily rival."""

from flask import Blueprint, render_template, session, url_for
from flask.typing import ResponseReturnValue

from app.game.tries import Try
from app.store import boards, clock, daily, tries
from app.web import forms
from app.web.challenges.boards import in_short
from app.web.chance import rng
from app.web.daily.page import daily_page, rival_on
from app.web.forms import see
from app.web.language import _
from app.web.player import player_id
from app.web.tries import throwing

blueprint = Blueprint("daily", __name__)


@blueprint.get("/daily")
def show() -> str:
    page = daily_page(*daily.of_player(player_id()))
    if page.try_ and not page.try_.ending:
        return render_template("daily/playing.html", daily=page)
    template = "daily/result.html" if page.try_ else "daily/offer.html"
    return render_template(template, daily=page, boards=in_short(player_id()))


@blueprint.post("/daily")
def start() -> ResponseReturnValue:
    (days, _latest), today = daily.of_player(player_id()), clock.today()
    if days.may_start(today):
        tries.start(player_id(), tries.DAILY, Try.start(rng, rival_on(today), days.first_turn))
        daily.save(player_id(), days.start(today))
    return see(url_for("daily.show"))


@blueprint.post("/daily/throw")
def throw() -> ResponseReturnValue:
    (days, latest), page = daily.of_player(player_id()), url_for("daily.show")
    if latest is None:
        forms.ask_again(_("Press Play before you throw."), page)
    if latest.net is not None and forms.number("turn") == latest.turn - 1:
        # The last throw has come again, perhaps after midnight, and is owed its result.
        daily.save(player_id(), days.finish(clock.today(), latest.net))
    if (net := throwing.play(latest, tries.DAILY, page).net) is not None:
        days = days.finish(clock.today(), net)
        daily.save(player_id(), days)
        boards.note_score(player_id())
        session["latest_daily"] = max(days.finished_days)  # every page asks, so it is kept at hand
    return see(page)
