"""A code to keep, on its way from a form to the next page. No address or backup gives it away."""

import hmac
import secrets

from flask import request, session

from app.game.codes import token_from
from app.store.players import sessions
from app.store.players.secrecy import masked
from app.web.http import once


def new() -> str:
    """A code that is the same if this form comes again, and that only this browser's cookie could give."""
    drawn = request.form.get("once") or secrets.token_hex(8)
    return token_from(hmac.digest(sessions.current().sid.encode(), f"code {drawn}".encode(), "sha256"))


def hold(code: str) -> None:
    once.leave_uncounted()  # the page may be lost on its way, and is shown only once
    salt = request.form.get("once") or secrets.token_hex(8)
    session["held_code"] = salt, masked(code.encode(), sessions.current().sid + salt).hex()


def take() -> str:
    salt, held = session.pop("held_code", ("", ""))
    return masked(bytes.fromhex(held), sessions.current().sid + salt).decode()
