"""The daily rivals: every bot of one rule that makes a fair puzzle, and which of them comes on which day."""

import hmac
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from itertools import permutations

from app.game.bots import STOCK_NAMES, Action, Bot, Condition, Rule
from app.game.formats import TRY_ROUNDS
from app.game.ladder import CLEARED_BY
from app.game.rules import GESTURES, Gesture
from app.game.strategies.built import ALLOWS, Past, possible_throws

CONDITIONS = tuple(condition for condition in Condition if condition is not Condition.BEHIND)
ACTIONS = tuple(action for action in Action if action not in (Action.RANDOM, Action.BEAT_COMMONEST))


def rival_on(day: date, secret: bytes) -> Bot:
    order = _order(secret)
    return replace(order[day.toordinal() % len(order)], name=name_on(day))


def name_on(day: date) -> str:
    """That day's rival's name. It follows from the date alone, so it says nothing of the rules."""
    return f"{STOCK_NAMES[day.toordinal() % len(STOCK_NAMES)]} {day.day}"


@cache
def family() -> tuple[Bot, ...]:
    candidates = (
        Bot("", (Rule(when, then),), otherwise)
        for when in CONDITIONS
        for then, otherwise in permutations(ACTIONS, 2)
    )
    distinct: dict[object, Bot] = {}
    for bot in candidates:
        if any(_best_score(gesture, bot) >= CLEARED_BY for gesture in GESTURES):
            continue
        throws = _throws_by_situation(bot)
        if any(thrown != ALLOWS[bot.otherwise](past) for past, thrown in throws.items()):
            distinct.setdefault((bot.rules[0].when, frozenset(throws.items())), bot)
    return tuple(distinct.values())


@lru_cache(maxsize=1)
def _order(secret: bytes) -> list[Bot]:
    # Sorting by a keyed hash shuffles alike on every machine and in every version of Python.
    return sorted(family(), key=lambda bot: hmac.digest(secret, f"daily {bot.notation}".encode(), "sha256"))


def _best_score(gesture: Gesture, bot: Bot) -> int:
    """The most that a try of this one gesture scores. Only the bot's first throw can be left to chance."""
    scores = []
    for opening in possible_throws(bot, Past()):
        past = Past().after(opening, gesture)
        while past.rounds < TRY_ROUNDS:
            past = past.after(possible_throws(bot, past)[0], gesture)
        scores.append(-past.net)
    return max(scores)


def _throws_by_situation(bot: Bot) -> dict[Past, tuple[Gesture, ...]]:
    """What the bot may throw wherever any player can lead it. Bots that always play alike have the same."""
    throws: dict[Past, tuple[Gesture, ...]] = {}
    waiting = [Past()]
    while waiting:
        past = waiting.pop()
        if past not in throws:
            throws[past] = possible_throws(bot, past)
            waiting += [_gist(bot, past.after(mine, theirs)) for mine in throws[past] for theirs in GESTURES]
    return throws


def _gist(bot: Bot, past: Past) -> Past:
    """The past, without what this bot's rule never asks about, so that there are only a few."""
    when = bot.rules[0].when
    period = {Condition.EVERY_2: 2, Condition.EVERY_3: 3}.get(when, 1)
    repeated = past.they_repeated and when is Condition.THEY_REPEATED
    return Past(past.rounds % period, past.mine, past.theirs, past.outcome, repeated)
