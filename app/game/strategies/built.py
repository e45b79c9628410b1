"""How a built bot plays: the first of its rules whose condition holds decides."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from app.game.bots import Action, Bot, Condition
from app.game.rules import GESTURES, Gesture, Outcome, judge, step_up, what_beats


class Past(NamedTuple):
    """All that a bot's rules can ask about its match so far."""

    rounds: int = 0
    mine: Gesture | None = None  # the last throws
    theirs: Gesture | None = None
    outcome: Outcome | None = None  # of the last round, for the bot
    they_repeated: bool = False
    net: int = 0
    their_counts: tuple[int, ...] = (0, 0, 0)  # of rock, paper and scissors

    def after(self, mine: Gesture, theirs: Gesture) -> "Past":
        outcome = judge(mine, theirs)
        net = self.net + (outcome is Outcome.WIN) - (outcome is Outcome.LOSS)
        counts = list(self.their_counts)
        counts[GESTURES.index(theirs)] += 1
        return Past(self.rounds + 1, mine, theirs, outcome, theirs is self.theirs, net, tuple(counts))


def _step_up(last: Gesture | None, steps: int) -> tuple[Gesture, ...]:
    """With no last throw, any will do."""
    return (step_up(last, steps),) if last else GESTURES


def _beat_commonest(past: Past) -> tuple[Gesture, ...]:
    counted = zip(GESTURES, past.their_counts, strict=True)
    return tuple(what_beats(gesture) for gesture, count in counted if count == max(past.their_counts))


HOLDS: dict[Condition, Callable[[Past], bool]] = {
    Condition.WON: lambda past: past.outcome is Outcome.WIN,
    Condition.LOST: lambda past: past.outcome is Outcome.LOSS,
    Condition.TIED: lambda past: past.outcome is Outcome.TIE,
    Condition.THEY_ROCK: lambda past: past.theirs is Gesture.ROCK,
    Condition.THEY_PAPER: lambda past: past.theirs is Gesture.PAPER,
    Condition.THEY_SCISSORS: lambda past: past.theirs is Gesture.SCISSORS,
    Condition.THEY_REPEATED: lambda past: past.they_repeated,
    Condition.EVERY_2: lambda past: (past.rounds + 1) % 2 == 0,
    Condition.EVERY_3: lambda past: (past.rounds + 1) % 3 == 0,
    Condition.BEHIND: lambda past: past.net < 0,
}
# The gestures among which each action draws lots. Mostly there is just one.
ALLOWS: dict[Action, Callable[[Past], tuple[Gesture, ...]]] = {
    Action.ROCK: lambda past: (Gesture.ROCK,),
    Action.PAPER: lambda past: (Gesture.PAPER,),
    Action.SCISSORS: lambda past: (Gesture.SCISSORS,),
    Action.RANDOM: lambda past: GESTURES,
    Action.COPY_THEIRS: lambda past: _step_up(past.theirs, 0),
    Action.BEAT_THEIRS: lambda past: _step_up(past.theirs, 1),
    Action.LOSE_TO_THEIRS: lambda past: _step_up(past.theirs, 2),
    Action.COPY_MINE: lambda past: _step_up(past.mine, 0),
    Action.BEAT_MINE: lambda past: _step_up(past.mine, 1),
    Action.LOSE_TO_MINE: lambda past: _step_up(past.mine, 2),
    Action.BEAT_COMMONEST: _beat_commonest,
}


def firing(bot: Bot, past: Past) -> int | None:
    """The number, from 1, of the rule that decides the coming round. None stands for "otherwise"."""
    for number, rule in enumerate(bot.rules, 1):
        if HOLDS[rule.when](past):
            return number
    return None


def possible_throws(bot: Bot, past: Past) -> tuple[Gesture, ...]:
    number = firing(bot, past)
    return ALLOWS[bot.rules[number - 1].then if number else bot.otherwise](past)


def fired(bot: Bot, rounds: Iterable[tuple[Gesture, Gesture]]) -> list[int | None]:
    """The rule that decided each round, and then the one for the next. A round is its throw, then theirs."""
    pasts = [Past()]
    for mine, theirs in rounds:
        pasts.append(pasts[-1].after(mine, theirs))
    return [firing(bot, past) for past in pasts]


@dataclass
class Built:
    """A built bot in one match."""

    bot: Bot
    past: Past = field(default_factory=Past)

    def observe(self, player: Gesture, computer: Gesture) -> None:
        self.past = self.past.after(mine=computer, theirs=player)

    def choose(self, rng: Random) -> Gesture:
        return rng.choice(possible_throws(self.bot, self.past))
