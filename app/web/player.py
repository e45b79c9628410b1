"""Who is asking: a random id, with no account, and what their session holds."""

import secrets

from flask import current_app, flash, g, request, session
from flask_wtf.csrf import generate_csrf

from app.game.codes import read_code
from app.game.computer import first_throw
from app.game.solo import Solo
from app.game.tallies import Tallies
from app.game.tries import Try
from app.store import boards, duels
from app.store.players import browsers, sessions
from app.store.rooms import leaving
from app.store.solo import history
from app.web.chance import rng
from app.web.http import errors, limits
from app.web.language import _


def player_id() -> str:
    identity: str = session["player"]
    return identity


def solo() -> Solo:
    game: Solo = session["solo"]
    return game


def tallies() -> Tallies:
    return session.get("tallies") or Tallies()


def count_last_round(game: Solo | Try) -> int:
    """Add it to the player's tallies and history, and return its match's number there."""
    session["tallies"] = tallies().after(game.opponent, game.match.recent[-1].outcome, game.match.verdict)
    return history.add(player_id(), game)


def welcome() -> None:
    """Before each view, give the session whatever it lacks: it is new, or a part was set aside."""
    if request.endpoint is None or request.blueprint in ("machines", "live", "codes", "protocol"):
        return
    if "player" not in session:
        # Someone who holds a code gets in, whatever else their school's address has been up to.
        if code := (request.view_args or {}).get("code"):
            limits.spend(limits.NEW_PLAYERS_WITH_A_CODE, read_code(code))
        else:
            limits.spend(limits.NEW_PLAYERS, request.remote_addr)
    _fill_in_session()
    if session.get("signed_out") == "untold":
        flash(_(errors.SIGNED_OUT))
        session["signed_out"] = "told"  # its open pages' forms may still come
    elif "signed_out" in session and request.method == "POST":
        del session["signed_out"]


def start_over() -> None:
    """Hand this browser to someone else. The last player is out of reach, unless they can come back."""
    if not browsers.can_come_back(sessions.current().browser):
        leave_games()
    current_app.session_interface.regenerate(session)  # type: ignore[attr-defined]
    session.clear()
    g.pop("csrf_token", None)  # or Flask-WTF would keep to the last player's, and store no new one
    _fill_in_session()


def leave_games() -> None:
    """Take the player out of their rooms, duels and friends' boards, so that nobody waits for them."""
    leaving.leave_all(player_id(), rng)
    duels.leave_all(player_id())
    boards.leave_all(player_id())


def _fill_in_session() -> None:
    if "solo" not in session:
        session["solo"] = Solo(first_throw(rng))
    if "csrf_token" not in session:
        generate_csrf()  # left until a form needs it, it could be made by a GET whose save loses to another
    if "player" not in session:
        session["player"] = secrets.token_hex(16)
        if request.method == "POST":
            sessions.current().store()  # now, since whatever the view stores refers to the player's row
