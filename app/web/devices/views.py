"""The routes that add a browser to a player, and sign browsers out."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.game.codes import TOKEN_LENGTH, read_token
from app.store import programs
from app.store.devices import codes, device_links
from app.store.league import entries
from app.store.players import browsers, sessions
from app.web import belongings, forms, player
from app.web.devices import becoming, held_code
from app.web.forms import see
from app.web.http import errors
from app.web.http.addresses import on_this_site
from app.web.language import _
from app.web.live import watches
from app.web.player import player_id

blueprint = Blueprint("devices", __name__)


@blueprint.get("/devices")
def show() -> str:
    browser = sessions.current().browser
    link, token = device_links.made_by(browser), device_links.open_token(browser)
    return render_template(
        "devices/show.html",
        link=link,
        path=token and url_for(".offer", token=token),
        poll=token and watches.device_link_poll(token),
        minutes=device_links.MINUTES,
        others=browsers.count_others(browser),
        new_code=code if codes.owner_of(code := held_code.take()) == player_id() else "",
        code_mark=codes.mark_of(player_id()),
        has_code=codes.has_one(player_id()),
        page=_page(),
    )


@blueprint.post("/devices")
def make_link() -> ResponseReturnValue:
    device_links.make(sessions.current().browser, _page())
    return see(_devices_url())


@blueprint.post("/devices/code")
def make_code() -> ResponseReturnValue:
    code, current = held_code.new(), codes.mark_of(player_id())
    # A late copy of an earlier form must not bring back the code that it made.
    if codes.owner_of(code) or request.form.get("replaces", current) == current:
        codes.replace(player_id(), code)
        held_code.hold(code)
    return see(_devices_url())


@blueprint.get("/devices/return")
def confirm_return() -> ResponseReturnValue:
    code = held_code.take()
    if owner := codes.owner_of(code):
        return becoming.question(owner, url_for(".come_back", page=_page()), code=code, sure="yes")
    return see(_devices_url())


@blueprint.post("/devices/return")
def come_back() -> ResponseReturnValue:
    code = read_token(request.form["code"])
    if len(code) < TOKEN_LENGTH:
        forms.ask_again(
            _("A code to keep has 16 letters and digits. A room’s code does not go here."),
            _devices_url() + "#return",
            "code",
        )
    if codes.owner_of(code) not in (None, player_id()) and belongings.own() and not forms.is_yes("sure"):
        held_code.hold(code)
        return see(url_for(".confirm_return", page=_page()))
    if not becoming.become(lambda: codes.owner_of(code)):
        forms.ask_again(
            _("That code does not work. It may have a mistake in it, or have been replaced."),
            _devices_url() + "#return",
            "code",
        )
    return see(_page() or url_for("ladder.show"))


@blueprint.post("/devices/forget")
def sign_out_others() -> ResponseReturnValue:
    browsers.sign_out_others(sessions.current().browser)
    codes.end(player_id())
    if programs.key_of(player_id()):
        programs.replace_key(player_id())
        entries.note_change(player_id())
    flash(_("You are now signed in only here, and have no code to keep."))
    return see(_devices_url())


@blueprint.post("/devices/leave")
def sign_out() -> ResponseReturnValue:
    if not browsers.can_come_back(sessions.current().browser):
        refusal = _(
            "You are still signed in. This is now your only browser, so add another before you sign out."
        )
        forms.ask_again(refusal, url_for(".show"))
    return new_player()


@blueprint.post("/new-player")
def new_player() -> ResponseReturnValue:
    player.start_over()
    return see(url_for("solo.play"))


@blueprint.get("/devices/<token>")
def offer(token: str) -> ResponseReturnValue:
    link = device_links.find(read_token(token))
    if link and link.player == player_id() and not link.ran_out:
        return render_template("devices/same.html", link=link)
    if link is None or not link.is_open:
        return _closed(token)
    return becoming.question(link.player, url_for(".accept", token=read_token(token)))


@blueprint.post("/devices/<token>")
def accept(token: str) -> ResponseReturnValue:
    token = read_token(token)

    def its_maker() -> str | None:
        link = device_links.find(token)
        return link.player if link and (link.is_open or link.player == player_id()) else None

    is_own = its_maker() == player_id()
    if not becoming.become(its_maker):
        return _closed(token)
    if not is_own:
        device_links.spend(token)
    return see(url_for(".offer", token=token))


def _page() -> str | None:
    """The page from which the player came, and to which their other browser should go."""
    return on_this_site(request.args["page"])[:200] if "page" in request.args else None


def _devices_url() -> str:
    return url_for(".show", page=_page())


def _closed(token: str) -> ResponseReturnValue:
    link = device_links.find(read_token(token))
    return errors.render("devices/closed.html", link=link, minutes=device_links.MINUTES), 404
