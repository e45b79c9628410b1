"""Protection against forged forms, by Flask-WTF's tokens."""

from flask import Flask, abort, current_app, request, session
from flask_wtf.csrf import CSRFProtect

from app.web.http.addresses import public_url

protection = CSRFProtect()


def init_app(app: Flask) -> None:
    # A tab may stay open for days, and a proxy may rewrite Host. The token itself is the protection.
    app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False, WTF_CSRF_CHECK_DEFAULT=False)
    protection.init_app(app)
    app.before_request(_protect)


def _protect() -> None:
    if request.method == "GET" or not current_app.config["WTF_CSRF_ENABLED"]:
        return
    # Error pages have the language menu but store no session, so a newcomer there has no token to send.
    if request.blueprint == "language" and "csrf_token" not in session:
        # Another site's form comes without the cookie too, and its answer would replace the player's.
        if _is_from_another_site():
            abort(403)
    else:
        protection.protect(apply_exemptions=True)


def _is_from_another_site() -> bool:
    if "Sec-Fetch-Site" in request.headers:  # not over plain HTTP, nor from Safari 15
        return request.headers["Sec-Fetch-Site"] == "cross-site"
    own_hosts = (request.host, public_url("").partition("://")[2])
    return request.origin is not None and request.origin.partition("://")[2] not in own_hosts
