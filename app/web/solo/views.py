"""The routes of solo play."""

from dataclasses import replace

from flask import Blueprint, abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from app.game import computer, ladder
from app.game.computer import Opponent
from app.game.formats import DEFAULT_FORMAT, EVERYDAY_FORMATS, FORMATS
from app.game.match import Throw
from app.game.rules import CLASSIC
from app.game.solo import Solo
from app.game.tries import Try
from app.store import tries
from app.store.solo import history, learners
from app.web import forms, throws
from app.web.chance import rng
from app.web.daily import today
from app.web.forms import see
from app.web.language import _, player_name
from app.web.language.typed import read_answer
from app.web.player import count_last_round, player_id, solo, tallies
from app.web.solo import games
from app.web.solo.games import Game, page_of
from app.web.solo.page import solo_page
from app.web.tries import throwing
from app.web.tries.page import try_page

blueprint = Blueprint("solo", __name__)


@blueprint.get("/")
def play() -> str:
    return _render(games.current())


@blueprint.get("/result")
def result() -> ResponseReturnValue:
    game = games.current()
    return _render(game) if game.match.under_way else see(page_of(game))


@blueprint.get("/again")
def again() -> ResponseReturnValue:
    game = games.current()
    return _render(game) if game.match.asks_again else see(page_of(game))


@blueprint.get("/goodbye")
def goodbye() -> ResponseReturnValue:
    game, farewell = games.current(), solo().farewell
    if farewell is None:
        return see(page_of(game))
    return render_template("solo/goodbye.html", match=farewell, opponent=game.opponent, tallies=tallies())


@blueprint.post("/throw")
def throw() -> ResponseReturnValue:
    game = games.current()
    if isinstance(game, Try):
        game = throwing.play(game, tries.LADDER, games.match_page(game))
        session["solo"] = replace(solo(), farewell=None)
        return see(page_of(game))

    # An endless run asks "Play again?" right above the gesture box, so people answer it there.
    if game.match.endless and _says_no("gesture"):
        return _stop(game)
    if forms.number("turn") != game.turn or game.match.over:
        return throws.answer_stale(
            page_of(game), game.match.your_last_throw or game.wrong_entry, game.turn - 1
        )

    page, rules, forgiving = games.match_page(game), game.match.rules, game.format.forgives_spelling
    sent = throws.read_or_wrong_entry(
        page, rules, may_randomise=True, forgive_spelling=forgiving, or_yes=game.match.asks_again
    )
    if isinstance(sent, str) and game.match.asks_again and read_answer(sent):
        return see(page)
    if isinstance(sent, str) and not game.format.wrong_entry_forfeits:
        throws.refuse_wrong_entry(sent, page, rules, forgiving=forgiving)
    return _play(game, sent)


@blueprint.post("/again")
def answer() -> ResponseReturnValue:
    game = games.current()
    if _says_no("answer"):
        return _stop(game)
    page = page_of(game)
    if forms.number("turn") != game.turn or not game.match.asks_again:
        return see(page)

    typed = forms.required_text("answer", _("Type yes or no."), page)
    if not read_answer(typed):
        question = _("“%(entry)s” is neither yes nor no. Play again?", entry=player_name(typed))
        forms.ask_again(question, page, "answer")
    return see(page if game.match.endless else page_of(games.start_again(game)))


@blueprint.get("/new")
def choose_match() -> str:
    return render_template("solo/new.html", format_names=EVERYDAY_FORMATS)


@blueprint.get("/unfinished")
def unfinished() -> ResponseReturnValue:
    """Asks before the match under way is dropped for the one in the query."""
    game = games.current()
    if not game.match.under_way:
        return see(page_of(game))
    return render_template("solo/unfinished.html", game=game, wanted=request.args)


@blueprint.post("/new")
def new_match() -> ResponseReturnValue:
    game, rules = games.current(), forms.rules()
    format = FORMATS[forms.choice("format", FORMATS, DEFAULT_FORMAT)]
    opponent = Opponent(forms.choice("opponent", tuple(Opponent), Opponent.RANDOM))
    if not ladder.is_offered(format, opponent) or (format.on_ladder and rules != CLASSIC):
        abort(400)
    if not opponent.plays(rules):
        question = _("The learner does not play with lizard and Spock. Choose Computer, or turn them off.")
        forms.ask_again(question, url_for("solo.choose_match"), "rules")
    if "turn" in request.form and forms.number("turn") != game.turn:
        return see(page_of(game))
    if game.match.under_way and forms.is_yes("ask_first"):
        return see(url_for("solo.unfinished", format=format.name, opponent=opponent, rules=rules.name))

    remembers = opponent is Opponent.LEARNER and not format.on_ladder
    learner = learners.for_new_match(player_id()) if remembers else None
    return see(page_of(games.start(format, opponent, rules, turn=game.turn + 1, learner=learner)))


def _play(game: Solo, throw: Throw | str) -> ResponseReturnValue:
    game = game.play(throw)
    match_number = count_last_round(game)
    sealed = computer.next_throw(rng, game.opponent, game.match, game.sealed, games.learner_in(game))
    session["solo"] = replace(game, sealed=sealed, match_number=match_number, streak=tallies().streak)
    return see(page_of(game))


def _says_no(field: str) -> bool:
    return read_answer(request.form.get(field, "")) is False


def _stop(game: Game) -> ResponseReturnValue:
    match, turns_ago = game.match, game.turn - forms.number("turn")
    # Any page of an endless run can stop it.
    if 0 <= turns_ago <= match.score.total if match.endless else match.over and not turns_ago:
        game = games.start_again(game, farewell=match)
    elif solo().farewell is None:
        forms.ask_again(_("That page was out of date, so this game goes on."), page_of(game))
    return see(page_of(game))


def _render(game: Game) -> str:
    if isinstance(game, Try):
        page = "ladder/result.html" if game.match.over else "ladder/playing.html"
        return render_template(page, try_=try_page(game), next_rung=ladder.rung_after(game.opponent))
    last = game.match.last
    left_to_chance = last and last.you_randomised and game.match.rules == CLASSIC
    shown = solo_page(game, history.randomised(player_id()) if left_to_chance else None)
    return render_template(
        "solo/play.html", game=shown, today=today.at_a_glance(), format_names=EVERYDAY_FORMATS
    )
