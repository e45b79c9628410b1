"""Flask-WTF's protection against forged forms, with each player's token signed and checked only once.

Tokens never expire here, so the result cannot change, and the signatures cost as much as a throw's SQL.
"""

from functools import lru_cache

from flask import Flask, request, session
from flask_wtf.csrf import CSRFProtect, generate_csrf

REMEMBERED = 2048


class Protection(CSRFProtect):  # type: ignore[misc]
    def init_app(self, app: Flask) -> None:
        # A tab may stay open for days, and a proxy may rewrite Host. The token itself is the protection.
        app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
        super().init_app(app)
        # A refusal is an exception, which is not remembered.
        self._protect_once = lru_cache(REMEMBERED)(lambda _secret, _sent: CSRFProtect.protect(self))
        sign_once = lru_cache(REMEMBERED)(lambda _secret: generate_csrf())
        app.jinja_env.globals["csrf_token"] = lambda: (
            sign_once(session["csrf_token"]) if "csrf_token" in session else generate_csrf()
        )

    def protect(self, apply_exemptions: bool = False) -> None:
        # Error pages store no session, so someone who has seen only those has no token to send.
        if request.blueprint == "chooser" and "csrf_token" not in session:
            return
        if request.method == "POST" and request.endpoint and (sent := request.form.get("csrf_token")):
            self._protect_once(session.get("csrf_token"), sent)
        elif request.method != "GET":
            super().protect(apply_exemptions)
