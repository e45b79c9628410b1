"""A try: twenty rounds against one opponent, on the ladder, in a challenge or against the daily rival."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from random import Random
from typing import ClassVar, Self

from app.game import computer
from app.game.bots import Bot
from app.game.computer import RIVALS, Opponent, SealedThrow
from app.game.formats import TRY_ROUNDS, TWENTY_ROUNDS, Format
from app.game.match import Match, Round
from app.game.rules import Gesture
from app.game.strategies.built import Built, fired


@dataclass(frozen=True, slots=True)
class Try:
    format: ClassVar[Format] = TWENTY_ROUNDS

    opponent: Opponent
    match: Match
    sealed: SealedThrow
    revealed: SealedThrow | None = None
    bot: Bot | None = None  # the opponent, if that is a built bot
    first_turn: int = 0  # later than any of the try before it, so that an old form plays nothing
    match_number: int | None = None  # in its player's history, from its first round on

    @classmethod
    def start(cls, rng: Random, against: Opponent | Bot, first_turn: int = 0) -> Self:
        opponent, bot = (Opponent.BOT, against) if isinstance(against, Bot) else (against, None)
        sealed = computer.first_throw(rng, opponent, own=Built(bot) if bot else None)
        return cls(opponent, cls.format.new_match(), sealed, bot=bot, first_turn=first_turn)

    @property
    def turn(self) -> int:
        return self.first_turn + self.match.score.total

    @property
    def net(self) -> int | None:
        """Its score, once it is finished."""
        return self.match.score.net if self.match.over else None

    def play(self, rng: Random, gesture: Gesture) -> Self:
        match = self.match.play(Round(gesture, self.sealed.gesture))
        built = Built(self.bot) if self.bot else None
        if built:
            computer.teach(built, match.recent)
        sealed = computer.next_throw(rng, self.opponent, match, self.sealed, built)
        return replace(self, match=match, sealed=sealed, revealed=self.sealed)

    def by_habit(self) -> list[bool]:
        """For each round, whether a rival threw what its habit called for."""
        rival, followed = RIVALS[self.opponent](self.sealed.draw), []
        for round in self.match.recent:
            followed.append(round.them is rival.habit())
            computer.teach(rival, [round])
        return followed

    def rules_fired(self) -> list[int | None]:
        """The number of a built bot's rule for each round so far, and then for the coming one."""
        rounds = [(round.them, round.you) for round in self.match.recent if round.you]
        return fired(self.bot, rounds) if self.bot else []


def luck(net: int) -> Fraction:
    """How often random throws score this much or more. They win, lose and tie alike against anyone."""
    ways = sum(
        comb(TRY_ROUNDS, wins) * comb(TRY_ROUNDS - wins, losses)
        for wins in range(TRY_ROUNDS + 1)
        for losses in range(wins - net + 1)
    )
    return Fraction(ways, 3**TRY_ROUNDS)
