"""Practice: a player's bot against each of the ladder's opponents. It counts in no tally."""

from dataclasses import dataclass
from random import Random

from app.game import computer
from app.game.bot import Bot
from app.game.bout import Bout
from app.game.computer import Opponent
from app.game.ladder import RUNGS
from app.game.match import Score
from app.game.strategies.built import Built, fired

PRACTICE_ROUNDS = 200


@dataclass(frozen=True, slots=True)
class Practice:
    bouts: dict[Opponent, Bout]
    bot: Bot | None = None  # as it then stood. None is a program

    @classmethod
    def play(cls, rng: Random, bot: Bot) -> "Practice":
        opponents = {rung: computer.new_strategy(rng, rung) for rung in RUNGS}
        bouts = {rung: Bout.play(rng, Built(bot), each, PRACTICE_ROUNDS) for rung, each in opponents.items()}
        return cls(bouts, bot)

    def fired(self, opponent: Opponent) -> list[int | None]:
        """The number of the rule that decided each round, or None for "otherwise"."""
        return fired(self.bot, self.bouts[opponent].gestures)[:-1] if self.bot else []

    def score_by_rule(self, opponent: Opponent) -> dict[int | None, Score]:
        """How the rounds that each rule decided came out."""
        scores: dict[int | None, Score] = dict.fromkeys([*self._rule_numbers, None], Score())
        for number, round in zip(self.fired(opponent), self.bouts[opponent].rounds, strict=True):
            scores[number] = scores[number].after(round.outcome)
        return scores

    def unused_rules(self) -> list[int]:
        """The numbers of the rules that decided no round against anyone."""
        used = {number for opponent in self.bouts for number in self.fired(opponent)}
        return [number for number in self._rule_numbers if number not in used]

    @property
    def _rule_numbers(self) -> range:
        return range(1, len(self.bot.rules) + 1 if self.bot else 1)
