"""Reading the builder's form."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from flask import request

from app.game.bots import MOST_RULES, STOCK_NAMES, Action, Bot, Condition, Rule
from app.game.nicknames import MAX_NICKNAME_LENGTH
from app.game.text import length, tidy
from app.web import forms, nicknames
from app.web.chance import rng
from app.web.language import _, ngettext, player_name

# What a question is said to be about.
NAME, RULES = "name", "rules"


class DraftRule(NamedTuple):
    """Either half is empty until it is chosen."""

    when: str
    then: str


@dataclass(frozen=True, slots=True)
class Draft:
    """What the builder's fields hold."""

    name: str
    rules: tuple[DraftRule, ...]
    otherwise: str

    @classmethod
    def of(cls, bot: Bot) -> "Draft":
        return cls(bot.name, tuple(DraftRule(rule.when, rule.then) for rule in bot.rules), bot.otherwise)


def read(asking_page: str) -> Bot:
    draft = _draft(tidy(request.form.get("name", "")), forms.choice)
    for number, rule in enumerate(draft.rules, 1):
        if not all(rule):
            question = _("Rule %(number)s is not finished. Choose when, and what to throw.", number=number)
            forms.ask_again(question, asking_page, RULES)
    if objection := _objection(draft.name):
        forms.ask_again(objection, asking_page, NAME)
    rules = tuple(Rule(Condition(when), Action(then)) for when, then in draft.rules)
    return Bot(draft.name, rules, Action(draft.otherwise))


def named(bot: Bot, saved: Bot | None) -> Bot:
    """Without a name, a bot keeps the one that it has, or is given one."""
    return bot if bot.name else replace(bot, name=saved.name if saved else rng.choice(STOCK_NAMES))


def moved_up() -> int | None:
    """The place among the rules, from 1, of the one whose "Move up" was pressed."""
    if "up" not in request.form:
        return None
    pressed = int(forms.choice("up", [str(number) for number in range(1, MOST_RULES + 1)]))
    kept = [number for number in range(1, MOST_RULES + 1) if request.form.get(f"when_{number}")]
    return kept.index(pressed) + 1 if pressed in kept[1:] else None


def asked_again() -> Draft | None:
    """The form as it was sent, if it was refused. Its menus' values have been checked already."""
    if not (forms.asked_about(NAME) or forms.asked_about(RULES)):
        return None
    return _draft(str(forms.kept("name")), lambda field, _offered, default: str(forms.kept(field, default)))


def _draft(name: str, choice: Callable[[str, Collection[str], str], str]) -> Draft:
    rules = []
    for number in range(1, MOST_RULES + 1):
        when = choice(f"when_{number}", ("", *Condition), "")
        # An empty `when` takes a rule out. Only in one that is being added can it have been forgotten.
        if when or choice(f"new_{number}", ("", "yes"), ""):
            rules.append(DraftRule(when, choice(f"then_{number}", ("", *Action), when and Action.RANDOM)))
    return Draft(name, tuple(filter(any, rules)), choice("otherwise", tuple(Action), Action.RANDOM))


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
