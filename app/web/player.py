"""Who is asking: a random id kept in the session, with no account."""

import secrets
from random import Random
from typing import cast

from flask import current_app, g, request, session
from flask_wtf.csrf import generate_csrf
from werkzeug.local import LocalProxy

from app.game.codes import read_code
from app.game.computer import first_throw
from app.game.solo import Solo
from app.store import duels
from app.store.players import browsers, sessions
from app.store.rooms import leaving
from app.web.http import limits

rng = cast(Random, LocalProxy(lambda: current_app.config["RANDOM_SOURCE"]))


def player_id() -> str:
    identity: str = session["player"]
    return identity


def solo_game() -> Solo:
    game: Solo = session["solo"]
    return game


def welcome_newcomer() -> None:
    if (
        request.endpoint is None
        or request.blueprint in ("machines", "live", "codes", "protocol")
        or "player" in session
    ):
        return
    # Someone who holds a code gets in, whatever else their school's address has been up to.
    if code := (request.view_args or {}).get("code"):
        limits.spend(limits.NEW_PLAYERS_WITH_A_CODE, read_code(code))
    else:
        limits.spend(limits.NEW_PLAYERS, request.remote_addr)
    _become_new_player()


def start_over() -> None:
    """Hand this browser to someone else. The last player is out of reach, unless they have another."""
    if not browsers.count_others(sessions.current().browser):
        leave_games()
    current_app.session_interface.regenerate(session)  # type: ignore[attr-defined]
    session.clear()
    g.pop("csrf_token", None)  # or Flask-WTF would keep to the last player's, and store no new one
    _become_new_player()


def leave_games() -> None:
    """Give up the player's seats in rooms and duels, so that nobody waits for them."""
    leaving.leave_all(player_id(), rng)
    duels.leave_all(player_id())


def _become_new_player() -> None:
    session.update(player=secrets.token_hex(16), solo=Solo(first_throw(rng)), has_duels=False)
    # Left until a form needs it, the token could be made by a GET whose save loses to another tab's.
    generate_csrf()
