"""Flask-WTF's protection against forged forms, with each player's token signed and checked only once.

Tokens never expire here, so the result cannot change, and the signatures cost as much as a throw's SQL.
"""

from functools import lru_cache

from flask import Flask, abort, request, session
from flask_wtf.csrf import CSRFProtect, generate_csrf

from app.web.addresses import public_url

REMEMBERED = 2048


class Protection(CSRFProtect):  # type: ignore[misc]
    def init_app(self, app: Flask) -> None:
        # A tab may stay open for days, and a proxy may rewrite Host. The token itself is the protection.
        app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
        super().init_app(app)
        # A refusal is an exception, which is not remembered.
        self._protect_once = lru_cache(REMEMBERED)(lambda _secret, _sent: CSRFProtect.protect(self))
        sign_once = lru_cache(REMEMBERED)(lambda _secret: generate_csrf())

        def csrf_token() -> str:
            secret = session.get("csrf_token")
            return str(sign_once(secret) if secret else generate_csrf())

        # Flask-WTF offers its own in both places.
        app.add_template_global(csrf_token)
        app.context_processor(lambda: {"csrf_token": csrf_token})

    def protect(self, apply_exemptions: bool = False) -> None:
        # Error pages store no session, so someone who has seen only those has no token to send.
        if request.blueprint == "chooser" and "csrf_token" not in session:
            # Another site's form comes without the cookie too, and its answer would replace the player's.
            if _is_from_another_site():
                abort(403)
            return
        if request.method == "POST" and request.endpoint and (sent := request.form.get("csrf_token")):
            self._protect_once(session.get("csrf_token"), sent)
        elif request.method != "GET":
            super().protect(apply_exemptions)


def _is_from_another_site() -> bool:
    if "Sec-Fetch-Site" in request.headers:  # not over plain HTTP, nor from Safari 15
        return request.headers["Sec-Fetch-Site"] == "cross-site"
    own_hosts = (request.host, public_url("").partition("://")[2])
    return request.origin is not None and request.origin.partition("://")[2] not in own_hosts
