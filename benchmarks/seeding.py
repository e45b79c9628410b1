"""Filling a database with past play, faster than it could be played over HTTP."""

import secrets
from dataclasses import replace
from random import Random

from flask import Flask, session
from sqlalchemy import insert, select

from app.game.computer import first_throw
from app.game.formats import FORMATS
from app.game.match import Throw
from app.game.rules import GESTURES
from app.game.solo import Solo
from app.store.database import schema
from app.store.players import sessions
from app.web.player import count_last_round


def veteran(app: Flask, rounds: int, rng: Random) -> str:
    """The cookie of a new player who has played this many rounds, and is in an endless run."""
    with app.test_request_context(method="POST"):
        game = Solo(first_throw(rng), "endless", match=FORMATS["endless"].new_match())
        session.update(player=secrets.token_hex(16), solo=game)
        sessions.current().store()
        for _ in range(rounds):
            game = game.play(Throw(rng.choices(GESTURES, weights=(4, 3, 2))[0]))
            game = replace(game, sealed=first_throw(rng), match_number=count_last_round(game))
        session["solo"] = game
        return app.process_response(app.response_class()).headers["Set-Cookie"].partition(";")[0]


def crowd(app: Flask, players: int, rounds_each: int, rng: Random) -> None:
    """Fill an empty database with copies of one player."""
    veteran(app, rounds_each, rng)
    ids = [secrets.token_hex(16) for _ in range(players - 1)]
    with app.extensions["database"].begin() as connection:
        model = dict(connection.execute(select(schema.players)).mappings().one())
        connection.execute(insert(schema.players), [model | {"id": id} for id in ids])
        for round in connection.execute(select(schema.history)).mappings().all():
            connection.execute(insert(schema.history), [{**round, "player": id} for id in ids])
