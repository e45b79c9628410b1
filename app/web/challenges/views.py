"""The routes of challenges."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from app.game.bots import Bot
from app.game.challenges import MOST_BOARDS, MOST_ENTRIES
from app.game.codes import DUEL_CODE_LENGTH, new_code, read_code
from app.game.computer import Opponent
from app.game.ladder import RUNGS
from app.game.text import tidy
from app.game.tries import Try
from app.store import boards, bots, challenges, tries
from app.store.challenges import Challenge
from app.store.solo import history
from app.web import forms, nicknames
from app.web.challenges.boards import board_page
from app.web.challenges.page import challenge_page
from app.web.chance import rng
from app.web.forms import see
from app.web.http import errors, limits
from app.web.language import _, language, ngettext
from app.web.player import player_id
from app.web.solo import games
from app.web.tries import throwing

blueprint = Blueprint("challenges", __name__)


@blueprint.post("/challenges")
def create() -> ResponseReturnValue:
    if "opponent" in request.form:
        sent = _best_try(Opponent(forms.choice("opponent", RUNGS)))
        page = url_for("challenges.offer_best", opponent=sent.opponent)
    else:
        sent, page = _try_just_finished(), url_for("solo.again")
    if made_already := challenges.made_from(player_id(), sent):
        _rename_as_sent(_find(made_already), page)
        return see(_url(made_already))
    return _create(sent, page)


@blueprint.post("/bot/challenge")
def create_against_bot() -> ResponseReturnValue:
    bot, page = _saved_bot(), url_for("challenges.offer_bot")
    if made_already := challenges.made_against(player_id(), bot, tidy(request.form.get("name", ""))):
        return see(_url(made_already))
    return _create(bot, page)


@blueprint.post("/daily/challenge")
def create_board() -> ResponseReturnValue:
    code, page = boards.made_by(player_id()), url_for("daily.show")
    if code is None:
        _check_boards(page)
        return _create(None, page)
    challenge = _find(code)
    has_left = challenges.entry_of(code, player_id()) is None
    if has_left:
        _check_room(challenge, page)
    nickname = _rename_as_sent(challenge, page)
    if has_left:
        challenges.enter(code, player_id(), nickname, None)
    return see(_url(code))


@blueprint.get("/bot/challenge")
def offer_bot() -> str:
    return render_template("challenges/new.html", opponent=Opponent.BOT, bot=_saved_bot())


@blueprint.get("/challenges/new/<opponent>")
def offer_best(opponent: str) -> str:
    if opponent not in RUNGS:
        abort(404)
    best = _best_try(Opponent(opponent))
    return render_template("challenges/new.html", opponent=best.opponent, net=best.net, bot=None)


@blueprint.get("/c/<code>")
def show(code: str) -> str:
    challenge = _find(code)
    if challenge.is_daily:
        return render_template("challenges/friends.html", page=board_page(challenge, player_id()))
    page = challenge_page(challenge, player_id())
    playing = page.try_ and not page.try_.ending
    return render_template("challenges/playing.html" if playing else "challenges/board.html", challenge=page)


@blueprint.post("/c/<code>/join")
def join(code: str) -> ResponseReturnValue:
    challenge = _find(code)
    code, page = challenge.code, _url(challenge.code)
    if challenges.entry_of(code, player_id()):
        return see(page)
    _check_room(challenge, page)
    nickname = nicknames.read(page, partial(challenges.is_taken, challenge, player_id()))
    try_ = None if challenge.is_daily else Try.start(rng, challenge.bot or challenge.opponent)
    challenges.enter(code, player_id(), nickname, try_)
    return see(page)


@blueprint.post("/c/<code>/throw")
def throw(code: str) -> ResponseReturnValue:
    code = _find(code).code
    entry, page = challenges.entry_of(code, player_id()), _url(code)
    if entry is None:
        abort(403, _("Join this challenge before you throw."))
    if not entry.removed and (try_ := tries.find(player_id(), code)):
        net = throwing.play(try_, code, page).net
        if net is not None:
            challenges.finish(code, entry, net)
    return see(page)


@blueprint.post("/c/<code>/remove")
def remove(code: str) -> ResponseReturnValue:
    challenge = _find(code)
    if challenge.creator != player_id():
        abort(403, _("Only the player who made this challenge can remove an entry."))
    challenges.remove(challenge, forms.number("entry"))
    return see(_url(challenge.code))


@blueprint.post("/c/<code>/leave")
def leave(code: str) -> ResponseReturnValue:
    challenge = _find(code)
    if not challenge.is_daily:
        abort(400)
    challenges.leave(challenge.code, player_id())
    return see(url_for("daily.show"))


@blueprint.errorhandler(NotFound)
def unknown(_error: NotFound) -> ResponseReturnValue:
    return errors.render("challenges/unknown.html", days=challenges.IDLE_DAYS), 404


def _check_room(challenge: Challenge, asking_page: str) -> None:
    if len(challenges.board(challenge.code)) >= MOST_ENTRIES:
        full = ngettext(
            "This challenge is full: the limit is %(count)s player.",
            "This challenge is full: the limit is %(count)s players.",
            MOST_ENTRIES,
        )
        forms.ask_again(full, asking_page)
    if challenge.is_daily:
        _check_boards(asking_page)


def _check_boards(asking_page: str) -> None:
    if boards.count_joined(player_id()) >= MOST_BOARDS:
        refusal = ngettext(
            "You are on %(count)s board, which is the limit. Leave one first.",
            "You are on %(count)s boards, which is the limit. Leave one first.",
            MOST_BOARDS,
        )
        forms.ask_again(refusal, asking_page)


def _saved_bot() -> Bot:
    refusal = _("Save your bot before you send it to friends.")
    return bots.of_player(player_id()) or forms.ask_again(refusal, url_for("bots.builder"))


def _try_just_finished() -> Try:
    game = games.current()
    is_stale = "turn" in request.form and forms.number("turn") != game.turn
    if is_stale or not isinstance(game, Try) or not game.match.over:
        refusal = _("You can send a try that you have just finished, or your best score against a rival.")
        forms.ask_again(refusal, url_for("ladder.show"))
    return game


def _best_try(opponent: Opponent) -> Try:
    """Only its rounds are known. The rival's secret is drawn anew, so a challenge's maker gets no review."""
    match = history.best_try(player_id(), opponent)
    if match is None:
        forms.ask_again(_("Play this rival again to get a score that you can send."), url_for("ladder.show"))
    return replace(Try.start(rng, opponent), match=match)


def _create(dare: Try | Bot | None, asking_page: str) -> ResponseReturnValue:
    nickname = nicknames.read(asking_page)
    limits.spend(limits.NEW_GAMES, player_id())
    code = new_code(rng, DUEL_CODE_LENGTH)
    challenges.create(code, player_id(), nickname, language(), dare)
    return see(_url(code))


def _rename_as_sent(challenge: Challenge, asking_page: str) -> str:
    """Give a challenge that was made already the nickname that came this time, and return it."""
    if tidy(request.form.get("name", "")) in ("", challenge.nickname):
        return challenge.nickname
    nickname = nicknames.read(asking_page, partial(challenges.is_taken, challenge, player_id()))
    challenges.rename_creator(challenge, nickname)
    return nickname


def _find(code: str) -> Challenge:
    return challenges.find(read_code(code), lock=request.method == "POST") or limits.refuse_unknown_code()


def _url(code: str) -> str:
    return url_for("challenges.show", code=code)
