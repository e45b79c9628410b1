"""What the solo pages play: the match in the session, or the player's try on the ladder."""

from flask import session, url_for

from app.game import computer
from app.game.computer import Opponent
from app.game.formats import Format
from app.game.learner import Learner
from app.game.match import Match
from app.game.rules import Rules
from app.game.solo import Solo
from app.game.tries import Try
from app.store import tries
from app.store.solo import learners
from app.web.chance import rng
from app.web.player import player_id, solo

Game = Solo | Try


def current() -> Game:
    game = solo()
    return (game.on_ladder and tries.find(player_id(), tries.LADDER)) or game


def start(
    format: Format,
    opponent: Opponent,
    rules: Rules,
    *,
    turn: int,
    learner: Learner | None,
    farewell: Match | None = None,
) -> Game:
    """Begin a match in place of the current one. A try's learner starts afresh, so that scores compare."""
    if format.on_ladder:
        try_ = Try.start(rng, opponent, turn)
        tries.start(player_id(), tries.LADDER, try_)
        session["solo"] = Solo(computer.first_throw(rng), turn=turn, farewell=farewell, on_ladder=True)
        return try_
    sealed = computer.first_throw(rng, opponent, rules, learner)
    game = Solo(sealed, format.name, opponent, format.new_match(rules), turn=turn, farewell=farewell)
    session["solo"] = game
    return game


def start_again(game: Game, farewell: Match | None = None) -> Game:
    format, opponent, rules = game.format, game.opponent, game.match.rules
    return start(format, opponent, rules, turn=game.turn + 1, learner=learner_in(game), farewell=farewell)


def learner_in(game: Game) -> Learner | None:
    remembers = isinstance(game, Solo) and game.opponent is Opponent.LEARNER
    return learners.caught_up(player_id()) if remembers else None


def page_of(game: Game) -> str:
    return url_for("solo.goodbye") if solo().farewell else match_page(game)


def match_page(game: Game) -> str:
    if game.match.over:
        return url_for("solo.again")
    return url_for("solo.result" if game.match.last else "solo.play")
