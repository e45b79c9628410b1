"""The routes that add a browser to a player, and sign browsers out."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from app.game.codes import read_token
from app.store import bots, programs
from app.store.devices import device_links
from app.store.players import browsers, players, sessions
from app.store.rooms import rooms
from app.web import forms, player
from app.web.forms import see
from app.web.http import errors
from app.web.language import _

blueprint = Blueprint("devices", __name__, url_prefix="/devices")


@blueprint.get("")
def show() -> str:
    browser = sessions.current().browser
    token = device_links.open_token(browser)
    return render_template(
        "devices/show.html",
        path=token and url_for(".offer", token=token),
        minutes=device_links.MINUTES,
        others=browsers.count_others(browser),
    )


@blueprint.post("")
def make_link() -> ResponseReturnValue:
    device_links.make(sessions.current().browser)
    return see(url_for(".show"))


@blueprint.post("/forget")
def sign_out_others() -> ResponseReturnValue:
    browsers.sign_out_others(sessions.current().browser)
    return see(url_for(".show"))


@blueprint.post("/leave")
def sign_out() -> ResponseReturnValue:
    if not browsers.count_others(sessions.current().browser):
        refusal = _(
            "You are still signed in. This is now your only browser, so add another before you sign out."
        )
        forms.ask_again(refusal, url_for(".show"))
    player.start_over()
    return see(url_for("solo.play"))


@blueprint.get("/<token>")
def offer(token: str) -> ResponseReturnValue:
    session, link = sessions.current(), device_links.find(read_token(token))
    if link and link.player == session.browser.player:
        return render_template("devices/same.html", is_open=link.is_open)
    if link is None or not link.is_open:
        return _closed()
    return render_template(
        "devices/offer.html",
        action=url_for(".accept", token=read_token(token)),
        theirs=players.session_of(link.player),
        has_played=_has_something_to_lose(),
        plays_elsewhere=browsers.count_others(session.browser) > 0,
    )


@blueprint.post("/<token>")
def accept(token: str) -> ResponseReturnValue:
    session, token = sessions.current(), read_token(token)
    if link := device_links.find(token):
        players.lock_together(player.player_id(), link.player)
    # Both as they stand now that nobody else can use the link, or sign either browser out.
    browser, link = browsers.find(session.sid), device_links.find(token)
    if browser is None or link is None or not (link.is_open or link.player == browser.player):
        return _closed()
    if link.player != browser.player:
        if not browsers.count_others(browser):
            player.leave_games()
        device_links.spend(token)
        browsers.move(browser, link.player)
    session.is_given_up = True
    return see(url_for(".offer", token=token))


def _has_something_to_lose() -> bool:
    """Whether this browser's player has more to their name than a form that was refused."""
    identity, has_played = player.player_id(), sessions.current().keys() & {"latest_daily", "nickname"}
    has_games = rooms.of_player(identity) or bots.of_player(identity) or programs.key_of(identity)
    return bool(player.tallies().rounds.total or has_played or has_games)


def _closed() -> ResponseReturnValue:
    return errors.render("devices/closed.html", minutes=device_links.MINUTES), 404
