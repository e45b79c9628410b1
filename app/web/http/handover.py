"""While the site is shared, `localhost` leads to the shared address, and both know the same player.

Cookies are per host name, and the shared address changes with the network, so `localhost` keeps the player
for good. One who has played there is carried over. Otherwise it first fetches the shared address's player.

It is one browser, so both addresses get one cookie. Were each added as another device, every new address
would use up one of the player's ten, and "Not you?" would leave the player behind on `localhost`.
"""

import re
from string import punctuation
from urllib.parse import quote, urlsplit

from flask import Blueprint, Flask, current_app, redirect, request, session, url_for
from werkzeug import Response

from app.store.devices import device_links, handovers
from app.store.players import browsers, sessions
from app.web.http.addresses import is_local_only, is_this_computer, public_url

blueprint = Blueprint("handover", __name__)

# A scheme, a host and a port. With anything more, a browser may see another host there than Python does.
_ORIGIN = re.compile(r"https?://[\w.:\[\]-]+", re.ASCII)


def init_app(app: Flask) -> None:
    if app.config.get("SHARING"):
        app.before_request(_leave_localhost)
        app.register_blueprint(blueprint)


@blueprint.get("/handover")
def arrive() -> Response:
    """Take over the token's player, and go on to the page. A spent or old token changes nothing."""
    page, back = quote(request.args.get("page", "/"), safe=punctuation), request.args.get("back", "")
    cookie = handovers.redeem(request.args.get("token", ""))
    if cookie and not sessions.current().has_sent_a_form:
        current_app.session_interface.adopt(session, cookie)  # type: ignore[attr-defined]
    elif cookie and (other := browsers.find(cookie)) and other.player != sessions.current().browser.player:
        # Both addresses have a player with something to lose, so ask, as for another device.
        device_links.make(other)
        return redirect(url_for("devices.offer", token=device_links.open_token(other)))
    elif cookie == "" and _ORIGIN.fullmatch(back) and is_local_only(back):
        return redirect(back + _handing_over(sessions.current().sid, page))
    return redirect(_shared(page))


def _leave_localhost() -> Response | None:
    page = quote(request.path) + (
        f"?{request.query_string.decode('latin-1')}" if request.query_string else ""
    )
    if not _opens_a_page() or not is_local_only(request.host_url):
        return None
    is_up = current_app.config.get("SHARED_ADDRESS_WORKS", True)
    if not is_up or urlsplit(_shared(page)).netloc == request.host:
        return None
    # Anyone can claim to have asked for localhost, and a token could put their player in the host's browser.
    if is_this_computer(request.remote_addr or ""):
        if getattr(session, "has_sent_a_form", False):
            return redirect(public_url(_handing_over(sessions.current().sid, page)))
        if "text/html" in request.accept_mimetypes.values():
            return redirect(public_url(_handing_over("", page, back=request.host_url.rstrip("/"))))
    return redirect(_shared(page))


def _opens_a_page() -> bool:
    """Whether a browser is opening a page. An open tab's scripts could not follow to another address."""
    by_script = request.headers.get("Sec-Fetch-Mode", "navigate") != "navigate"
    return (
        request.method == "GET"
        and not by_script
        and request.blueprint not in ("machines", "live", "handover")
    )


def _handing_over(cookie: str, page: str, back: str | None = None) -> str:
    return url_for("handover.arrive", token=handovers.issue(cookie), page=page, back=back)


def _shared(page: str) -> str:
    return public_url(f"{request.script_root}/{page.lstrip('/')}")
