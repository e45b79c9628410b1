"""Every refusal and failure is a page in the site's own look, with a way back."""

from flask import Flask, Response, current_app, g, render_template, request, session, url_for
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import (
    BadHost,
    BadRequest,
    Forbidden,
    HTTPException,
    InternalServerError,
    ServiceUnavailable,
    TooManyRequests,
)

from app.store.database import transaction
from app.store.database.engine import UNAVAILABLE
from app.store.players import sessions
from app.web.language import N_, _

_WORDING = {
    400: (
        N_("That didn’t add up"),
        N_("The form sent something that this page doesn’t offer. Nothing was changed."),
    ),
    403: (N_("That’s not your move"), N_("Only someone else can do that. Nothing was changed.")),
    404: (N_("Nothing here"), N_("There is no page at this address. Check the link for a mistake.")),
    405: (N_("Not that way"), N_("This address can’t be opened like that. Nothing was changed.")),
    413: (N_("That’s too much"), N_("A form can send 16 KB at most. Nothing was changed.")),
    429: (N_("Slow down a little"), N_("Wait a moment, then try again.")),
    500: (N_("We dropped it"), N_("Something broke on our side. Your game is as you left it.")),
    503: (
        N_("Back in a moment"),
        N_("The database is busy or down. Your game is safe: try again in a few seconds."),
    ),
}
# The errors to which our views may give a sentence. What a library says of the others is not for players.
_EXPLAINED = (BadRequest, Forbidden, TooManyRequests)
_PAGES_OF_CODES = {"duels": "duels.show", "challenges": "challenges.show"}
_EXPIRED = (N_("That form has expired"), N_("Nothing was changed. Go back to the game and try again."))
SIGNED_OUT = N_("This browser was signed out from another device, so you are a new player here.")
_NO_COOKIES = (
    N_("This game needs a cookie"),
    N_(
        "Your browser sent no cookie, so we can’t tell which game is yours. Allow cookies for this site, "
        "then go back to the game. If they are allowed, the page had simply expired."
    ),
)


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(CSRFError, _form_not_accepted)
    app.register_error_handler(InternalServerError, _failed)
    for kind in UNAVAILABLE:
        app.register_error_handler(kind, _unavailable)


def render(template: str, **values: object) -> str:
    """Draw a page that extends `error.html`. Whatever the request has written is undone."""
    transaction.roll_back()
    g.error_shown = True
    return render_template(template, **values)


def is_shown() -> bool:
    return "error_shown" in g


def _refused(error: HTTPException) -> Response:
    if isinstance(error, BadHost):  # no link can be built for such a host, and so no page
        return Response("That is not a valid host name.\n", 400, mimetype="text/plain")
    title, message = _WORDING.get(error.code or 400, _WORDING[400])
    has_own_words = type(error) in _EXPLAINED and error.description != type(error).description
    return _page(error, _(title), str(error.description) if has_own_words else _(message))


def _form_not_accepted(error: CSRFError) -> Response:
    if "signed_out" in session:
        return _page(error, _("You were signed out"), _(SIGNED_OUT))
    return _page(error, *map(_, _EXPIRED if sessions.cookie_was_sent() else _NO_COOKIES))


def _failed(error: InternalServerError) -> Response:
    # A commit that fails, on a full disk say, comes after the ordinary handlers and so arrives here.
    if isinstance(error.original_exception, UNAVAILABLE):
        return _unavailable(error.original_exception)
    return _refused(error)


def _unavailable(error: Exception) -> Response:
    transaction.note_unavailable()
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    current_app.logger.error("The database is unavailable: %s", cause)
    return _refused(ServiceUnavailable(retry_after=5))


def _page(error: HTTPException, title: str, message: str) -> Response:
    body = render("error.html", title=title, message=message, back=_way_back(), lost=error.code == 404)
    return Response(body, error.code, error.get_headers())


def _way_back() -> str:
    code = (request.view_args or {}).get("code")
    if code is None:
        return url_for("solo.play")
    return url_for(_PAGES_OF_CODES.get(request.blueprint or "", "rooms.pages.show"), code=code)
