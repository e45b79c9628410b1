"""Which language a request is answered in: the player's choice, or else their browser's, or else English."""

import re
from functools import lru_cache
from urllib.parse import quote

from flask import Blueprint, Flask, request, session
from werkzeug import Response
from werkzeug.http import parse_accept_header

from app.web import forms, language
from app.web.http.addresses import on_this_site
from app.web.language import catalogues
from app.web.language.catalogues import ENGLISH, LANGUAGES

blueprint = Blueprint("language", __name__)


def init_app(app: Flask) -> None:
    app.extensions["catalogues"] = dict(catalogues.shipped())
    # Ahead of the others, any of which may end in an error page.
    app.before_request_funcs.setdefault(None, []).insert(0, _begin)
    app.after_request(_label)
    app.teardown_request(language.fall_silent)


@blueprint.post("/language")
def choose() -> Response:
    session["language"] = forms.choice("language", LANGUAGES)
    return forms.see(on_this_site(request.form.get("page") or request.referrer or ""))


def this_page() -> str:
    """Where the menu leads back to. A refused form has no address of its own, so it is the form's page."""
    if request.method == "POST":
        return on_this_site(request.referrer or "")
    query = request.query_string.decode("latin-1")
    return quote(request.script_root + request.path) + (f"?{query}" if query else "")


def _begin() -> None:
    chosen = session.get("language", "")
    language.speak(chosen if chosen in LANGUAGES else _accepted(request.headers.get("Accept-Language", "")))


@lru_cache(maxsize=256)
def _accepted(header: str) -> str:
    """The browser's favourite of our languages. Werkzeug would put `en` before a preferred `pt-BR`."""
    wanted = (re.split("[-_]", tag)[0].lower() for tag, quality in parse_accept_header(header) if quality)
    return next((code for code in wanted if code in LANGUAGES), ENGLISH)


def _label(response: Response) -> Response:
    if response.content_type.startswith("text/html"):
        response.headers.add("Content-Language", language.language())
        response.headers.add("Vary", "Accept-Language, Cookie")
    return response
