"""The routes of the builder and of Practice."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app import holding
from app.game.activities.league import Kind
from app.game.bots import FIRST_BOT, MOST_RULES, Bot
from app.game.computer import Opponent
from app.game.ladder import RUNGS
from app.game.practice import BEATEN_AT, PRACTICE_ROUNDS, Practice
from app.store import bots, practices, programs
from app.store.database import transaction
from app.store.database.transaction import snapshot
from app.store.league import entries
from app.web import belongings, forms
from app.web.bots import form
from app.web.chance import rng
from app.web.forms import see
from app.web.http import limits
from app.web.live import watches
from app.web.player import player_id
from app.web.programs.address import own_address

blueprint = Blueprint("bots", __name__)


@blueprint.get("/bot")
@snapshot()
def builder() -> str:
    saved, latest = bots.of_player(player_id()), practices.of_player(player_id())
    practice = latest.get(Kind.BUILT)
    is_current = bool(saved and practice and practice.bot and practice.bot.notation == saved.notation)
    return render_template(
        "bots/builder.html",
        saved=saved,
        draft=form.asked_again() or form.Draft.of(saved or FIRST_BOT),
        practices=latest,
        practice_is_current=is_current,
        unused=practice.unused_rules() if practice and is_current else [],
        moved=request.args.get("moved", type=int),
        most_rules=MOST_RULES,
        rounds=PRACTICE_ROUNDS,
        belongings=belongings.own(),
        address=own_address(),
        league_room=next((seat.room_code for seat in entries.seats_of(player_id()) if seat.league), None),
        poll=watches.practice_poll(programs.poll_key_of(player_id())),
    )


@blueprint.post("/bot")
def save() -> ResponseReturnValue:
    """Every button of the builder comes here, so that no way on leaves a change behind."""
    page, onwards = url_for("bots.builder"), _way_on()
    holding.move_to(holding.Lane.LONG_WORK)
    bot, saved = form.read(page), bots.of_player(player_id())
    if place := form.moved_up():
        bot, onwards = bot.with_rule_raised(place), url_for("bots.builder", moved=place - 1)
    if onwards is None or bot != (saved or FIRST_BOT):
        _save_and_practise(form.named(bot, saved), page)
    return see(onwards or page)


def _way_on() -> str | None:
    if "go" not in request.form:
        return None
    ways = {
        f"{kind}:{opponent}": url_for("bots.bot_match", opponent=opponent, kind=kind)
        for kind in Kind
        for opponent in RUNGS
    } | {"challenge": url_for("challenges.offer_bot")}
    return ways[forms.choice("go", ways)]


def _save_and_practise(bot: Bot, asking_page: str) -> None:
    player, practice = player_id(), None
    if limits.allows(limits.PRACTICES, player):
        with transaction.unlocked():
            practice = Practice.play(rng, bot)
    bots.save(player, bot)
    entries.note_change(player)
    if practice is None:
        forms.ask_again(limits.refusal(limits.PRACTICES), asking_page)
    practices.save(player, practice)


@blueprint.get("/bot/practice/<opponent>")
def bot_match(opponent: str) -> ResponseReturnValue:
    if opponent not in RUNGS:
        abort(404)
    latest = practices.of_player(player_id())
    kind = next((kind for kind in latest if kind == request.args.get("kind", kind)), None)
    if kind is None or opponent not in latest[kind].matches:
        return see(url_for("bots.builder"))
    practice, match = latest[kind], request.args.get("match", 1, type=int)
    if not 1 <= match <= len(practice.matches[Opponent(opponent)]):
        abort(404)
    return render_template(
        "bots/bot_match.html",
        practice=practice,
        kind=kind,
        opponent=Opponent(opponent),
        match=match,
        beaten_at=BEATEN_AT,
    )
