"""A built bot's rules, as sentences. Each has two halves, which the builder offers as two menus."""

from app.game.bots import Action, Bot, Condition
from app.web.language import N_, _, sentences

_CONDITIONS = {
    # Translators: A bot speaks. Any of these first halves may be followed by any of the second halves, as in
    # "If I lost the last round, throw what beats their last throw." Each must fit a menu on a small phone:
    # about 36 letters. "They" are its one opponent.
    Condition.WON: N_("If I won the last round,"),
    Condition.LOST: N_("If I lost the last round,"),
    Condition.TIED: N_("If the last round was a tie,"),
    Condition.THEY_ROCK: N_("If they just threw rock,"),
    Condition.THEY_PAPER: N_("If they just threw paper,"),
    Condition.THEY_SCISSORS: N_("If they just threw scissors,"),
    Condition.THEY_REPEATED: N_("If they just repeated a throw,"),
    Condition.EVERY_2: N_("In every second round,"),
    Condition.EVERY_3: N_("In every third round,"),
    Condition.BEHIND: N_("If I have lost more than I won,"),
}
_ACTIONS = {
    # Translators: The second half of a bot's rule, after "If I lost the last round," or "Otherwise,". It may
    # say "I throw". It must fit a menu on a small phone: about 36 letters.
    Action.ROCK: N_("throw rock."),
    Action.PAPER: N_("throw paper."),
    Action.SCISSORS: N_("throw scissors."),
    Action.RANDOM: N_("throw at random."),
    Action.COPY_THEIRS: N_("copy their last throw."),
    Action.BEAT_THEIRS: N_("throw what beats their last throw."),
    Action.LOSE_TO_THEIRS: N_("throw what loses to their last throw."),
    Action.COPY_MINE: N_("repeat my last throw."),
    Action.BEAT_MINE: N_("throw what beats my last throw."),
    Action.LOSE_TO_MINE: N_("throw what loses to my last throw."),
    # Translators: Their favourite is the gesture that they have thrown most often.
    Action.BEAT_COMMONEST: N_("throw what beats their favourite."),
}
# The same halves, told to the player who has just met the bot.
_CONDITIONS_TOLD = {
    # Translators: Said to a player about a robot. Any of these first halves may be followed by any of the
    # second halves, as in "After you throw scissors, it throws what loses to its own last throw."
    Condition.WON: N_("After it wins,"),
    Condition.LOST: N_("After it loses,"),
    Condition.TIED: N_("After a tie,"),
    Condition.THEY_ROCK: N_("After you throw rock,"),
    Condition.THEY_PAPER: N_("After you throw paper,"),
    Condition.THEY_SCISSORS: N_("After you throw scissors,"),
    Condition.THEY_REPEATED: N_("After you repeat a throw,"),
    Condition.EVERY_2: _CONDITIONS[Condition.EVERY_2],
    Condition.EVERY_3: _CONDITIONS[Condition.EVERY_3],
    Condition.BEHIND: N_("When it has lost more than it has won,"),
}
_ACTIONS_TOLD = {
    # Translators: What a robot does, after "After it wins,", "In every second round," or "Otherwise,".
    Action.ROCK: N_("it throws rock."),
    Action.PAPER: N_("it throws paper."),
    Action.SCISSORS: N_("it throws scissors."),
    Action.RANDOM: N_("it throws at random."),
    Action.COPY_THEIRS: N_("it copies your last throw."),
    Action.BEAT_THEIRS: N_("it throws what beats your last throw."),
    Action.LOSE_TO_THEIRS: N_("it throws what loses to your last throw."),
    Action.COPY_MINE: N_("it repeats its own last throw."),
    Action.BEAT_MINE: N_("it throws what beats its own last throw."),
    Action.LOSE_TO_MINE: N_("it throws what loses to its own last throw."),
    Action.BEAT_COMMONEST: N_("it throws what beats your favourite."),
}
_CLUES = {
    # Translators: The clue to the daily rival, which is a robot.
    Condition.WON: N_("It does one thing after it wins, and another the rest of the time."),
    Condition.LOST: N_("It does one thing after it loses, and another the rest of the time."),
    Condition.TIED: N_("It does one thing after a tie, and another the rest of the time."),
    Condition.THEY_ROCK: N_("It does one thing after you throw rock, and another the rest of the time."),
    Condition.THEY_PAPER: N_("It does one thing after you throw paper, and another the rest of the time."),
    Condition.THEY_SCISSORS: N_(
        "It does one thing after you throw scissors, and another the rest of the time."
    ),
    Condition.THEY_REPEATED: N_(
        "It does one thing after you repeat a throw, and another the rest of the time."
    ),
    Condition.EVERY_2: N_("It does one thing in every second round, and another the rest of the time."),
    Condition.EVERY_3: N_("It does one thing in every third round, and another the rest of the time."),
}


def condition_options() -> list[tuple[str, str]]:
    return [(condition, _(words)) for condition, words in _CONDITIONS.items()]


def action_options() -> list[tuple[str, str]]:
    return [(action, _(words)) for action, words in _ACTIONS.items()]


def otherwise() -> str:
    # Translators: The first half of a bot's last rule, as in "Otherwise, throw rock."
    return _("Otherwise,")


def in_words(bot: Bot, *, to_opponent: bool = False) -> dict[int | None, str]:
    """Each rule's sentence by its number, and last, under None, what the bot does otherwise."""
    conditions, actions = (_CONDITIONS_TOLD, _ACTIONS_TOLD) if to_opponent else (_CONDITIONS, _ACTIONS)
    words: dict[int | None, str] = {
        number: sentences(_(conditions[rule.when]), _(actions[rule.then]))
        for number, rule in enumerate(bot.rules, 1)
    }
    # Translators: The first half of the sentence for a bot with no rules, as in "In every round, throw rock."
    opening = otherwise() if bot.rules else _("In every round,")
    return words | {None: sentences(opening, _(actions[bot.otherwise]))}


def clue(condition: Condition) -> str:
    return _(_CLUES[condition])
