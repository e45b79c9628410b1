"""Filling a database with past play, faster than it could be played over HTTP."""

import secrets
from random import Random

from flask import Flask, session
from sqlalchemy import insert, select

from app.game.computer import Opponent, first_throw
from app.game.match import Throw
from app.game.rules import GESTURES
from app.game.solo import Solo
from app.store.database import schema
from app.store.solo import history


def veteran(app: Flask, rounds: int, rng: Random) -> str:
    """The cookie of a new player who has played this many rounds, and is in an endless run."""
    with app.test_request_context(method="POST"):
        player = secrets.token_hex(16)
        game = Solo(first_throw(rng)).new_match("endless", Opponent.RANDOM, first_throw(rng))
        for _ in range(rounds):
            round = game.round_with(Throw(rng.choices(GESTURES, weights=(4, 3, 2))[0]))
            match = game.match.play(round)
            history.add(player, game.tallies, game.match_number, game.format, game.opponent, match)
            game = game.play(round, first_throw(rng), "")
        session.update(player=player, solo=game)
        return app.process_response(app.response_class()).headers["Set-Cookie"].partition(";")[0]


def crowd(app: Flask, players: int, rounds_each: int, rng: Random) -> None:
    """Fill an empty database with copies of one player."""
    veteran(app, rounds_each, rng)
    ids = [secrets.token_hex(16) for _ in range(players - 1)]
    with app.extensions["database"].begin() as connection:
        model = dict(connection.execute(select(schema.sessions)).mappings().one())
        connection.execute(insert(schema.sessions), [model | {"id": id * 2, "player": id} for id in ids])
        for round in connection.execute(select(schema.history)).mappings().all():
            connection.execute(insert(schema.history), [{**round, "player": id} for id in ids])
