"""Reading the builder's form."""

from collections.abc import Callable, Collection
from dataclasses import replace

from flask import request

from app.game.bots import MOST_RULES, STOCK_NAMES, Action, Bot, Condition, Rule
from app.game.nicknames import MAX_NICKNAME_LENGTH
from app.game.text import length, tidy
from app.web import forms, nicknames
from app.web.chance import rng
from app.web.language import _, ngettext, player_name

# What a question about the bot's name is said to be about. The page has another `name`: the player's.
BOT_NAME = "bot_name"


def read(asking_page: str, saved: Bot | None) -> Bot:
    """The bot that was sent. Without a name it keeps the one that it has, or is given one."""
    bot = _bot(tidy(request.form.get("name", "")), forms.choice)
    if objection := _objection(bot.name):
        forms.ask_again(objection, asking_page, BOT_NAME)
    return bot if bot.name else replace(bot, name=saved.name if saved else rng.choice(STOCK_NAMES))


def asked_again() -> Bot | None:
    """The bot as it was sent, if its name was refused. Its rules have been checked already."""
    if not forms.asked_about(BOT_NAME):
        return None
    return _bot(str(forms.kept("name")), lambda field, _offered, default: str(forms.kept(field, default)))


def _bot(name: str, choice: Callable[[str, Collection[str], str], str]) -> Bot:
    def action(field: str) -> Action:
        return Action(choice(field, tuple(Action), Action.RANDOM))

    rules = tuple(
        Rule(Condition(when), action(f"then_{number}"))
        for number in range(1, MOST_RULES + 1)
        if (when := choice(f"when_{number}", ("", *Condition), ""))
    )
    return Bot(name, rules, action("otherwise"))


def _objection(name: str) -> str | None:
    if length(name) > MAX_NICKNAME_LENGTH:
        return ngettext(
            "That name is too long: the limit is %(count)s character.",
            "That name is too long: the limit is %(count)s characters.",
            MAX_NICKNAME_LENGTH,
        )
    if nicknames.is_reserved(name):
        return _("“%(name)s” is taken by the game itself. Try another name.", name=player_name(name))
    return None
