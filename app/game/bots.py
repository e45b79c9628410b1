"""A built bot: a few rules in order, and what it does otherwise. `strategies/built.py` plays them."""

from dataclasses import dataclass, replace
from enum import StrEnum

MOST_RULES = 5
# For a bot that was given no name. They read alike in most languages.
STOCK_NAMES = tuple("Pixel Turbo Nano Radar Gizmo Volt Servo Neon Sonar Atom Laser Robo Delta".split())


class Condition(StrEnum):
    """When a rule applies. "They" are the bot's opponent."""

    WON = "won"
    LOST = "lost"
    TIED = "tied"
    THEY_ROCK = "they-rock"
    THEY_PAPER = "they-paper"
    THEY_SCISSORS = "they-scissors"
    THEY_REPEATED = "they-repeated"
    EVERY_2 = "every-2"
    EVERY_3 = "every-3"
    BEHIND = "behind"


class Action(StrEnum):
    """What a bot throws. "Theirs" and "mine" are the last throws of its opponent and itself."""

    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"
    RANDOM = "random"
    COPY_THEIRS = "copy-theirs"
    BEAT_THEIRS = "beat-theirs"
    LOSE_TO_THEIRS = "lose-to-theirs"
    COPY_MINE = "copy-mine"
    BEAT_MINE = "beat-mine"
    LOSE_TO_MINE = "lose-to-mine"
    BEAT_COMMONEST = "beat-commonest"


@dataclass(frozen=True, slots=True)
class Rule:
    when: Condition
    then: Action


@dataclass(frozen=True, slots=True)
class Bot:
    name: str
    rules: tuple[Rule, ...]
    otherwise: Action

    def __post_init__(self) -> None:
        if len(self.rules) > MOST_RULES:
            raise ValueError(f"A bot has at most {MOST_RULES} rules.")

    def with_rule_raised(self, number: int) -> "Bot":
        """The bot with this rule, counted from 1, ahead of the one before it."""
        *before, passed, raised = self.rules[:number]
        return replace(self, rules=(*before, raised, passed, *self.rules[number:]))

    @property
    def notation(self) -> str:
        """All but its name, as in `lost:beat-theirs copy-mine`."""
        return " ".join([*(f"{rule.when}:{rule.then}" for rule in self.rules), self.otherwise])


# What the builder opens with. It beats some rivals and loses to others, so there is something to improve.
FIRST_BOT = Bot("", (Rule(Condition.LOST, Action.RANDOM),), Action.BEAT_THEIRS)
