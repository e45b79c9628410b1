"""The address that a player's program calls."""

from flask import url_for

from app.store import programs
from app.web.http.addresses import public_url
from app.web.player import player_id


def own_address() -> str | None:
    key = programs.key_of(player_id())
    return public_url(url_for("protocol.call", key=key)) if key else None
