"""The routes of the builder and of Practice."""

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from app import holding
from app.game.bot import FIRST_BOT, MOST_RULES, Bot
from app.game.computer import Opponent
from app.game.ladder import RUNGS
from app.game.practice import PRACTICE_ROUNDS, Practice
from app.store import bots, transaction
from app.store.leagues import entries
from app.web import forms
from app.web.bots import form
from app.web.forms import see
from app.web.http import limits
from app.web.player import player_id, rng
from app.web.programs.address import own_address

blueprint = Blueprint("bots", __name__)


@blueprint.get("/bot")
def builder() -> str:
    saved, practice = bots.of_player(player_id()), bots.latest_practice(player_id())
    is_current = bool(saved and practice and practice.bot and practice.bot.notation == saved.notation)
    return render_template(
        "bots/builder.html",
        saved=saved,
        draft=form.asked_again() or saved or FIRST_BOT,
        practice=practice,
        practice_is_current=is_current,
        unused=practice.unused_rules() if practice and is_current else [],
        most_rules=MOST_RULES,
        rounds=PRACTICE_ROUNDS,
        address=own_address(),
        league_room=next(reversed(entries.rooms_of(player_id()).values()), None),
    )


@blueprint.post("/bot")
def save() -> ResponseReturnValue:
    player, page, once = player_id(), url_for("bots.builder"), forms.once()
    # The form is read in its turn, so that a copy which came while it waited finds the work done.
    holding.move_to(holding.Lane.LONG_WORK)
    bot = form.read(page, bots.of_player(player))
    if bots.saved_by(player, once) == bot:
        return see(page)
    if not limits.allows(limits.PRACTICES, player):
        _keep(bot, once=None)
        forms.ask_again(limits.refusal(limits.PRACTICES), page)
    with transaction.unlocked():
        practice = Practice.play(rng, bot)
    # Another worker may have had a copy, and been quicker.
    if bots.saved_by(player, once) != bot:
        _keep(bot, once)
        bots.save_practice(player, practice)
    return see(page)


@blueprint.get("/bot/practice/<opponent>")
def bout(opponent: str) -> ResponseReturnValue:
    if opponent not in RUNGS:
        abort(404)
    practice = bots.latest_practice(player_id())
    if practice is None or opponent not in practice.bouts:
        return see(url_for("bots.builder"))
    template = "bots/bout.html" if practice.bot else "programs/bout.html"
    return render_template(template, practice=practice, opponent=Opponent(opponent))


def _keep(bot: Bot, once: str | None) -> None:
    bots.save(player_id(), bot, once)
    entries.note_change(player_id())
