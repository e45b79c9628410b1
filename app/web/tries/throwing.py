"""A throw in a try, wherever that is played."""

from dataclasses import replace

from flask import abort, session

from app.game.ladder import RUNGS
from app.game.tries import Try
from app.store import tries
from app.web import forms, throws
from app.web.chance import rng
from app.web.player import count_last_round, player_id, tallies


def play(try_: Try, slot: str, page: str) -> Try:
    """Play the form's throw. One that is not awaited ends the request, and leads to the try's page."""
    if forms.number("turn") != try_.turn or try_.match.over:
        abort(throws.answer_stale(page, try_.match.your_last_throw, try_.turn - 1))
    try_ = try_.play(rng, throws.read(page, try_.match.rules).gesture)
    try_ = replace(try_, match_number=count_last_round(try_))
    tries.save(player_id(), slot, try_)
    if try_.net is not None and try_.opponent in RUNGS:
        session["tallies"] = tallies().after_try(try_.opponent, try_.net)
    return try_
