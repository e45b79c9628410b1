"""Counting a go that is kept outside the session: a challenge's, or a daily one."""

from flask import session

from app.game.formats import TWENTY_ROUNDS
from app.game.ladder import Go
from app.store.solo import history
from app.web.player import player_id, solo_game


def count_last_round(go: Go, match_number: int) -> None:
    """Add it to the player's history and tallies."""
    game = solo_game()
    history.add(player_id(), game.tallies, match_number, TWENTY_ROUNDS, go.opponent, go.match)
    session["solo"] = game.count(go)
