"""Protection against forged forms: Flask-WTF's tokens and its check, with one short cut.

Tokens never expire here, so a worker signs each player's once. A form that brings back that very token needs
no more proof. Every other form goes through Flask-WTF's check, and no check's result is remembered.
"""

import hmac
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from flask import Flask, abort, current_app, request, session
from flask_wtf.csrf import CSRFProtect, generate_csrf

from app.web.http.addresses import public_url

REMEMBERED_TOKENS = 2048

View = TypeVar("View", bound=Callable[..., object])

protection = CSRFProtect()
check = protection.protect


def init_app(app: Flask) -> None:
    # A tab may stay open for days, and a proxy may rewrite Host. The token itself is the protection.
    app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False, WTF_CSRF_CHECK_DEFAULT=False)
    protection.init_app(app)
    app.extensions["signed_tokens"] = lru_cache(REMEMBERED_TOKENS)(lambda _unsigned: generate_csrf())
    # Flask-WTF offers its own in both places.
    app.add_template_global(token, "csrf_token")
    app.context_processor(lambda: {"csrf_token": token})
    app.before_request(_protect)


def token() -> str:
    """The player's token, for a form's `csrf_token` field."""
    unsigned = session.get("csrf_token")
    return str(current_app.extensions["signed_tokens"](unsigned) if unsigned else generate_csrf())


def checked_by_the_view(view: View) -> View:
    """Exempt a view that calls `check` itself, to know its form when that comes again as another player."""
    protection.exempt(view)
    return view


def _protect() -> None:
    if request.method == "GET" or not current_app.config["WTF_CSRF_ENABLED"]:
        return
    # Error pages have the language menu but store no session, so a newcomer there has no token to send.
    if request.blueprint == "chooser" and "csrf_token" not in session:
        # Another site's form comes without the cookie too, and its answer would replace the player's.
        if _is_from_another_site():
            abort(403)
    elif not _brings_own_token():
        protection.protect(apply_exemptions=True)


def _brings_own_token() -> bool:
    sent = request.form.get("csrf_token", "")
    return "csrf_token" in session and hmac.compare_digest(sent.encode(), token().encode())


def _is_from_another_site() -> bool:
    if "Sec-Fetch-Site" in request.headers:  # not over plain HTTP, nor from Safari 15
        return request.headers["Sec-Fetch-Site"] == "cross-site"
    own_hosts = (request.host, public_url("").partition("://")[2])
    return request.origin is not None and request.origin.partition("://")[2] not in own_hosts
