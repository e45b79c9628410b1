"""The routes of solo play."""

from flask import Blueprint, abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from app.game import computer, ladder
from app.game.computer import Opponent, SealedThrow
from app.game.formats import DEFAULT_FORMAT, EVERYDAY_FORMATS, FORMATS
from app.game.learner import Learner
from app.game.match import Throw
from app.game.rules import CLASSIC
from app.game.solo import Solo
from app.store.solo import history, learners
from app.web import forms
from app.web.forms import see
from app.web.ladder.go import go_view
from app.web.language import _, player_name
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
    return _render(game) if game.under_way else see(_current_page(game))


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
    # An endless run asks "Play again?" right above the gesture box, so people answer it there.
    if game.match.endless and _says_no("gesture"):
        return _stop(game)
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
    if game.asks_again and read_answer(sent):
        return _play_again(game)
    if not game.format.wrong_entry_forfeits:
        forms.refuse_wrong_entry(sent, page, game.match.rules, forgiving=game.format.forgives_spelling)
    return _play(game, None, typed=sent)


@blueprint.post("/again")
def answer() -> ResponseReturnValue:
    game = solo_game()
    if _says_no("answer"):
        return _stop(game)
    page = _current_page(game)
    if forms.number("turn") != game.turn or not game.asks_again:
        return see(page)
    typed = forms.required_text("answer", _("Type yes or no."), page)
    if not read_answer(typed):
        question = _("“%(entry)s” is neither yes nor no. Play again?", entry=player_name(typed))
        forms.ask_again(question, page, "answer")
    return _play_again(game)


@blueprint.get("/new")
def choose_match() -> str:
    return render_template("solo/new.html", format_names=EVERYDAY_FORMATS)


@blueprint.get("/unfinished")
def unfinished() -> ResponseReturnValue:
    """Asks before the match under way is dropped for the one in the query."""
    game = solo_game()
    if not game.under_way:
        return see(_current_page(game))
    return render_template("solo/unfinished.html", game=game, wanted=request.args)


@blueprint.post("/new")
def new_match() -> ResponseReturnValue:
    game = solo_game()
    format_name = forms.choice("format", FORMATS, DEFAULT_FORMAT)
    opponent = Opponent(forms.choice("opponent", tuple(Opponent), Opponent.RANDOM))
    rules = forms.rules()
    format = FORMATS[format_name]
    if not ladder.is_offered(format, opponent) or (format.on_ladder and rules != CLASSIC):
        abort(400)
    if not opponent.plays(rules):
        question = _("The learner does not play with lizard and Spock. Choose Computer, or turn them off.")
        forms.ask_again(question, url_for("solo.choose_match"), "rules")
    if "turn" in request.form and forms.number("turn") != game.turn:
        return see(_current_page(game))
    if game.under_way and forms.choice("ask_first", ("yes", "no"), "no") == "yes":
        return see(url_for("solo.unfinished", format=format_name, opponent=opponent, rules=rules.name))
    played = game.tallies.rounds.total
    remembers = ladder.is_lifetime_learner(format, opponent)
    learner = learners.for_new_match(player_id(), played) if remembers else None
    first_throw = computer.first_throw(rng, opponent, rules, learner)
    return _save(game.new_match(format_name, opponent, first_throw, rules))


def _play(game: Solo, throw: Throw | None, typed: str = "") -> ResponseReturnValue:
    round = game.round_with(throw)
    match = game.match.play(round)
    played = history.add(player_id(), game.tallies, game.match_number, game.format, game.opponent, match)
    next_throw = computer.next_throw(rng, game.opponent, match, game.sealed, _learner(game, played))
    return _save(game.play(round, next_throw, typed))


def _says_no(field: str) -> bool:
    return read_answer(request.form.get(field, "")) is False


def _stop(game: Solo) -> ResponseReturnValue:
    if game.stops_at(forms.number("turn")):
        return _save(game.stop(_first_throw(game)))
    if game.farewell is None:
        forms.ask_again(_("That page was out of date, so this game goes on."), _current_page(game))
    return see(_current_page(game))


def _play_again(game: Solo) -> ResponseReturnValue:
    return see(_current_page(game)) if game.match.endless else _save(game.play_again(_first_throw(game)))


def _first_throw(game: Solo) -> SealedThrow:
    learner = _learner(game, played=game.tallies.rounds.total)
    return computer.first_throw(rng, game.opponent, game.match.rules, learner)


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
