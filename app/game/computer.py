"""Playing the computer, alone or in a room: it picks before the player does, and seals its pick."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from app.game.learner import Learner, Thought
from app.game.match import Match, Round
from app.game.rules import CLASSIC, Gesture, Rules
from app.game.strategies import Strategy, rivals
from app.game.strategies.chance import Chance
from app.game.strategies.rivals import Draw, Rival


class Opponent(StrEnum):
    RANDOM = "random"
    LEARNER = "learner"
    FAVOURITE = "favourite"
    CYCLER = "cycler"
    COPYCAT = "copycat"
    COUNTER = "counter"
    STICKER = "sticker"
    LOOPER = "looper"
    BOT = "bot"  # any built bot, a player's or the daily rival. Its try holds its rules

    @property
    def label(self) -> str:
        """Its name in CSV files, which are always in English."""
        return "Computer" if self is Opponent.RANDOM else self.title()

    def plays(self, rules: Rules) -> bool:
        """Whether it can play by these rules. Habits, its own or the player's, need the classic game."""
        return self is Opponent.RANDOM or rules == CLASSIC


# Those that a name is enough to play, and so that a form may ask for.
READY_MADE = tuple(opponent for opponent in Opponent if opponent is not Opponent.BOT)
RIVALS: dict[Opponent, type[Rival]] = {
    Opponent.FAVOURITE: rivals.Favourite,
    Opponent.CYCLER: rivals.Cycler,
    Opponent.COPYCAT: rivals.Copycat,
    Opponent.COUNTER: rivals.Counter,
    Opponent.STICKER: rivals.Sticker,
    Opponent.LOOPER: rivals.Looper,
}


@dataclass(frozen=True, slots=True)
class SealedThrow:
    gesture: Gesture
    nonce: str  # without it, hashing the gestures would open the seal
    draw: Draw = ()  # a rival's secret, handed on from throw to throw until the match ends
    thought: Thought | None = None  # the learner's reason

    @property
    def proof(self) -> str:
        return f"{self.gesture}:{self.nonce}"

    @property
    def seal(self) -> str:
        return hashlib.sha256(self.proof.encode()).hexdigest()


def first_throw(
    rng: Random, opponent: Opponent = Opponent.RANDOM, rules: Rules = CLASSIC, own: Strategy | None = None
) -> SealedThrow:
    """A match's first sealed throw. Pass your `own` strategy: a bot, or a learner that knows the player."""
    draw = _new_draw(rng, opponent)
    return _seal(rng, own or _strategy(opponent, Match(rules=rules), draw), draw)


def next_throw(
    rng: Random, opponent: Opponent, match: Match, spent: SealedThrow, own: Strategy | None = None
) -> SealedThrow:
    """The throw that follows the match's last round, which your `own` strategy must have been taught."""
    return _seal(rng, own or _strategy(opponent, match, spent.draw), spent.draw)


def recall(opponent: Opponent, memory: bytes | None, match: Match, draw: Draw) -> Learner | Rival | None:
    """An opponent that remembers, from what it knew before the match's last round."""
    if opponent is Opponent.RANDOM:
        return None
    kind = RIVALS.get(opponent) or Learner
    if memory and (saved := kind.loads(memory)):
        teach(saved, match.recent[-1:])
        return saved
    return _taught(opponent, match, draw)


def teach(strategy: Strategy, rounds: Iterable[Round]) -> None:
    """Show the strategy these rounds, apart from forfeits."""
    for round in rounds:
        if round.you is not None:
            strategy.observe(round.you, round.them)


def _new_draw(rng: Random, opponent: Opponent) -> Draw:
    return RIVALS[opponent].new_draw(rng) if opponent in RIVALS else ()


def _strategy(opponent: Opponent, match: Match, draw: Draw) -> Strategy:
    return Chance(match.rules) if opponent is Opponent.RANDOM else _taught(opponent, match, draw)


def _taught(opponent: Opponent, match: Match, draw: Draw) -> Learner | Rival:
    """The opponent, having seen the rounds that the match remembers."""
    forgotten = match.score.total - len(match.recent)
    strategy = RIVALS[opponent](draw, seen=forgotten) if opponent in RIVALS else Learner()
    teach(strategy, match.recent)
    return strategy


def _seal(rng: Random, strategy: Strategy, draw: Draw) -> SealedThrow:
    gesture, thought = strategy.think(rng) if isinstance(strategy, Learner) else (strategy.choose(rng), None)
    return SealedThrow(gesture, rng.randbytes(16).hex(), draw=draw, thought=thought)
