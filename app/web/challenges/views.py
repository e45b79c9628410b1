"""The routes of challenges."""

from functools import partial

from flask import Blueprint, abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from app.game.challenges import MOST_ENTRIES
from app.game.codes import DUEL_CODE_LENGTH, new_code, read_code
from app.game.computer import Opponent
from app.game.ladder import RUNGS, Go
from app.game.text import tidy
from app.store import bots, challenges
from app.store.challenges import Challenge
from app.store.solo import history
from app.web import forms, nicknames
from app.web.challenges.page import challenge_view
from app.web.forms import see
from app.web.http import errors, limits
from app.web.ladder import counting
from app.web.language import _, language, ngettext
from app.web.player import player_id, rng, solo_game

blueprint = Blueprint("challenges", __name__)


@blueprint.post("/challenges")
def create() -> ResponseReturnValue:
    if "opponent" in request.form:
        return _create_from_best(Opponent(forms.choice("opponent", RUNGS)))
    game = solo_game()
    turn = forms.number("turn") if "turn" in request.form else game.turn
    go, page = game.go if turn == game.turn and game.match.over else None, url_for("solo.again")
    # A go that is still at hand may have been sent from the ladder, which knows no turn.
    if made_already := challenges.made_from(player_id(), go) if go else challenges.made_at(player_id(), turn):
        return _sent_again(made_already, page if go else _url(made_already))
    if go is None:
        refusal = _("You can send a try that you have just finished, or your best score against a rival.")
        forms.ask_again(refusal, url_for("ladder.show"))
    return _create(go, turn, page)


@blueprint.post("/bot/challenge")
def create_against_bot() -> ResponseReturnValue:
    bot, page = bots.of_player(player_id()), url_for("bots.builder")
    if bot is None:
        forms.ask_again(_("Save your bot before you send it to friends."), page)
    if made_already := challenges.made_against(player_id(), bot, tidy(request.form.get("name", ""))):
        return see(_url(made_already))
    nickname, code = nicknames.read(page), _new_code()
    challenges.create_against(code, player_id(), nickname, language(), bot)
    return see(_url(code))


@blueprint.get("/challenges/new/<opponent>")
def offer_best(opponent: str) -> str:
    if opponent not in RUNGS:
        abort(404)
    go = _best_go(Opponent(opponent))
    return render_template("challenges/new.html", opponent=go.opponent, net=go.net)


@blueprint.get("/c/<code>")
def show(code: str) -> str:
    view = challenge_view(_find(code), player_id())
    playing = view.go and not view.go.ending
    return render_template("challenges/go.html" if playing else "challenges/board.html", challenge=view)


@blueprint.post("/c/<code>/join")
def join(code: str) -> ResponseReturnValue:
    challenge = _find(code)
    code, page = challenge.code, _url(challenge.code)
    if challenges.entry_of(code, player_id()):
        return see(page)
    if len(challenges.board(code)) >= MOST_ENTRIES:
        full = ngettext(
            "This challenge is full: the limit is %(count)s player.",
            "This challenge is full: the limit is %(count)s players.",
            MOST_ENTRIES,
        )
        forms.ask_again(full, page)
    nickname = nicknames.read(page, partial(challenges.is_taken, challenge, player_id()))
    session["solo"], match_number = solo_game().lend_match_number()
    go = Go.against_bot(rng, challenge.bot) if challenge.bot else Go.start(rng, challenge.opponent)
    challenges.enter(code, player_id(), nickname, go, match_number)
    return see(page)


@blueprint.post("/c/<code>/throw")
def throw(code: str) -> ResponseReturnValue:
    code = _find(code).code
    entry, page = challenges.entry_of(code, player_id()), _url(code)
    if entry is None:
        abort(403, _("Join this challenge before you throw."))
    if entry.removed:
        return see(page)
    match = entry.go.match
    if forms.number("turn") != match.score.total or match.over:
        return forms.stale_throw(page, match.last.your_throw if match.last else None, match.score.total - 1)
    go = entry.go.play(rng, forms.throw(page, match.rules).gesture)
    challenges.save(code, entry, go)
    counting.count_last_round(go, entry.match_number)
    return see(page)


@blueprint.post("/c/<code>/remove")
def remove(code: str) -> ResponseReturnValue:
    challenge = _find(code)
    if challenge.creator != player_id():
        abort(403, _("Only the player who made this challenge can remove an entry."))
    challenges.remove(challenge, forms.number("entry"))
    return see(_url(challenge.code))


@blueprint.errorhandler(NotFound)
def unknown(_error: NotFound) -> ResponseReturnValue:
    return errors.render("challenges/unknown.html", days=challenges.IDLE_DAYS), 404


def _best_go(opponent: Opponent) -> Go:
    match = history.best_go(player_id(), opponent)
    if match is None:
        forms.ask_again(_("Play this rival again to get a score that you can send."), url_for("ladder.show"))
    return Go.remembered(rng, opponent, match)


def _create_from_best(opponent: Opponent) -> ResponseReturnValue:
    go, page = _best_go(opponent), url_for("challenges.offer_best", opponent=opponent)
    made_already = challenges.made_from(player_id(), go)
    return _sent_again(made_already, page) if made_already else _create(go, challenges.NO_TURN, page)


def _create(go: Go, turn: int, asking_page: str) -> ResponseReturnValue:
    nickname, code = nicknames.read(asking_page), _new_code()
    challenges.create(code, player_id(), turn, nickname, language(), go)
    return see(_url(code))


def _new_code() -> str:
    limits.spend(limits.NEW_GAMES, player_id())
    return new_code(rng, DUEL_CODE_LENGTH)


def _sent_again(code: str, asking_page: str) -> ResponseReturnValue:
    """Lead to the challenge that this score has made already, under the nickname that came this time."""
    challenge = _find(code)
    if tidy(request.form.get("name", "")) not in ("", challenge.nickname):
        nickname = nicknames.read(asking_page, partial(challenges.is_taken, challenge, player_id()))
        challenges.rename_creator(challenge, nickname)
    return see(_url(code))


def _find(code: str) -> Challenge:
    return challenges.find(read_code(code), lock=request.method == "POST") or limits.refuse_unknown_code()


def _url(code: str) -> str:
    return url_for("challenges.show", code=code)
