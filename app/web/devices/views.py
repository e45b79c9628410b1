"""The routes that add a browser to a player, and sign browsers out."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.game.codes import read_token
from app.store import bots, programs
from app.store.devices import device_links
from app.store.players import browsers, sessions
from app.store.rooms import rooms
from app.web import forms, player
from app.web.forms import see
from app.web.http import csrf, errors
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
@csrf.checked_by_the_view
def sign_out() -> ResponseReturnValue:
    session = sessions.current()
    if session.is_stored or not sessions.cookie_was_sent():  # or else it has come twice
        csrf.check()
    if browsers.count_others(session.browser):
        player.start_over()
    elif session.has_sent_a_form:
        refusal = _(
            "You are still signed in. This is now your only browser, so add another before you sign out."
        )
        forms.ask_again(refusal, url_for(".show"))
    return see(url_for("solo.play"))


@blueprint.get("/<token>")
def offer(token: str) -> ResponseReturnValue:
    session, link = sessions.current(), device_links.find(read_token(token))
    if link and link.session_id == session.browser.session_id:
        return render_template("devices/same.html", is_open=link.is_open)
    if link is None or not link.is_open:
        return _closed()
    return render_template(
        "devices/offer.html",
        action=url_for(".accept", token=read_token(token)),
        theirs=sessions.data_of(link.session_id),
        has_played=_has_something_to_lose(),
        plays_elsewhere=browsers.count_others(session.browser) > 0,
    )


@blueprint.post("/<token>")
@csrf.checked_by_the_view
def accept(token: str) -> ResponseReturnValue:
    session, link = sessions.current(), device_links.find(read_token(token))
    # A form that comes twice brings the CSRF token of the player whom this browser no longer is.
    if link is None or link.session_id != session.browser.session_id:
        csrf.check()
        was_last = not browsers.count_others(session.browser)
        if not device_links.use(read_token(token), session.browser):
            return _closed()
        if was_last:
            player.leave_games()
        session.is_given_up = True
    return see(request.script_root + request.path)


def _has_something_to_lose() -> bool:
    """Whether this browser's player has more to their name than a form that was refused."""
    identity, game = player.player_id(), player.solo_game()
    has_played = game.tallies.rounds.total or game.latest_daily or "nickname" in sessions.current()
    return bool(
        has_played or rooms.of_player(identity) or bots.of_player(identity) or programs.key_of(identity)
    )


def _closed() -> ResponseReturnValue:
    return errors.render("devices/closed.html", minutes=device_links.MINUTES), 404
