"""The routes of solo play."""

from flask import Blueprint, abort, render_template, session, url_for
from flask.typing import ResponseReturnValue

from app.game import computer, ladder
from app.game.computer import Opponent
from app.game.formats import DEFAULT_FORMAT, EVERYDAY_FORMATS, FORMATS
from app.game.learner import Learner
from app.game.match import Throw
from app.game.rules import CLASSIC
from app.game.solo import Solo
from app.store import history, learners
from app.web import forms
from app.web.forms import see
from app.web.ladder.go import go_view
from app.web.language import _
from app.web.language.typed import read_answer
from app.web.player import player_id, rng, solo_game
from app.web.solo.page import solo_view

blueprint = Blueprint("solo", __name__)


@blueprint.get("/")
def play() -> str:
    return _render(solo_game())


@blueprint.get("/result")
def result() -> ResponseReturnValue:
    game = solo_game()
    return _render(game) if game.match.last and not game.match.over else see(_current_page(game))


@blueprint.get("/again")
def again() -> ResponseReturnValue:
    game = solo_game()
    return _render(game) if game.asks_again else see(_current_page(game))


@blueprint.get("/goodbye")
def goodbye() -> ResponseReturnValue:
    game = solo_game()
    if game.farewell is None:
        return see(_current_page(game))
    return render_template(
        "solo/goodbye.html", match=game.farewell, opponent=game.opponent, tallies=game.tallies
    )


@blueprint.post("/throw")
def throw() -> ResponseReturnValue:
    game = solo_game()
    if forms.number("turn") != game.turn or game.match.over:
        return forms.stale_throw(_current_page(game), game.latest_sent, game.turn - 1)
    page = _match_page(game)
    sent = forms.throw_or_wrong_entry(
        page,
        game.match.rules,
        may_randomise=not game.format.on_ladder,
        forgive_spelling=game.format.forgives_spelling,
    )
    if isinstance(sent, Throw):
        return _play(game, sent)
    # An endless run asks "Play again?" right above the gesture box, so people answer it there.
    if game.asks_again and (wants_more := read_answer(sent)) is not None:
        return _answer(game, wants_more)
    if not game.format.wrong_entry_forfeits:
        forms.refuse_wrong_entry(sent, page, game.match.rules, forgiving=game.format.forgives_spelling)
    return _play(game, None, typed=sent)


@blueprint.post("/again")
def answer() -> ResponseReturnValue:
    game = solo_game()
    page = _current_page(game)
    if forms.number("turn") != game.turn or not game.asks_again:
        return see(page)
    typed = forms.required_text("answer", _("Type yes or no."), page)
    wants_more = read_answer(typed)
    if wants_more is None:
        forms.ask_again(_("“%(entry)s” is neither yes nor no. Play again?", entry=typed), page, "answer")
    return _answer(game, wants_more)


@blueprint.post("/new")
def new_match() -> ResponseReturnValue:
    game = solo_game()
    format_name = forms.choice("format", FORMATS, DEFAULT_FORMAT)
    opponent = Opponent(forms.choice("opponent", tuple(Opponent), Opponent.RANDOM))
    rules = forms.rules()
    if not ladder.is_offered(FORMATS[format_name], opponent):
        abort(400)
    if not opponent.plays(rules):
        abort(400, _("Lizard and Spock can be played only against the computer. Nothing was changed."))
    played = game.tallies.rounds.total
    remembers = ladder.is_lifetime_learner(FORMATS[format_name], opponent)
    learner = learners.for_new_match(player_id(), played) if remembers else None
    first_throw = computer.first_throw(rng, opponent, rules, learner)
    return _save(game.new_match(format_name, opponent, first_throw, rules))


def _play(game: Solo, throw: Throw | None, typed: str = "") -> ResponseReturnValue:
    round = game.round_with(throw)
    match = game.match.play(round)
    played = history.add(player_id(), game.tallies, game.match_number, game.format, game.opponent, match)
    next_throw = computer.next_throw(rng, game.opponent, match, game.sealed, _learner(game, played))
    return _save(game.play(round, next_throw, typed))


def _answer(game: Solo, wants_more: bool) -> ResponseReturnValue:
    if wants_more and game.match.endless:
        return see(_current_page(game))
    learner = _learner(game, played=game.tallies.rounds.total)
    first_throw = computer.first_throw(rng, game.opponent, game.match.rules, learner)
    return _save(game.play_again(first_throw) if wants_more else game.stop(first_throw))


def _learner(game: Solo, played: int) -> Learner | None:
    remembers = ladder.is_lifetime_learner(game.format, game.opponent)
    return learners.caught_up(player_id(), played) if remembers else None


def _save(game: Solo) -> ResponseReturnValue:
    session["solo"] = game
    return see(_current_page(game))


def _current_page(game: Solo) -> str:
    return url_for("solo.goodbye") if game.farewell else _match_page(game)


def _match_page(game: Solo) -> str:
    if game.match.over:
        return url_for("solo.again")
    return url_for("solo.result" if game.match.last else "solo.play")


def _render(game: Solo) -> str:
    if go := game.go:
        page = "ladder/result.html" if go.match.over else "ladder/go.html"
        return render_template(page, go=go_view(go, game.turn), next_rung=ladder.rung_after(go.opponent))
    last = game.match.last
    left_to_chance = last and last.you_randomised and game.match.rules == CLASSIC
    view = solo_view(game, history.randomised(player_id()) if left_to_chance else None)
    return render_template("solo/play.html", game=view, format_names=EVERYDAY_FORMATS)
