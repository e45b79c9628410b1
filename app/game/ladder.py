"""The ladder: a go of twenty rounds at each rival in turn, and then at the learner."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from random import Random

from app.game import computer
from app.game.bots import Bot
from app.game.computer import READY_MADE, RIVALS, Opponent, SealedThrow
from app.game.formats import GO_ROUNDS, TWENTY_ROUNDS, Format
from app.game.match import Match, Round
from app.game.rules import Gesture
from app.game.strategies.built import Built, fired

RUNGS = (*RIVALS, Opponent.LEARNER)
CLEARED_BY = 6


@dataclass(frozen=True, slots=True)
class Go:
    opponent: Opponent
    match: Match
    sealed: SealedThrow
    revealed: SealedThrow | None = None
    bot: Bot | None = None  # the opponent, if that is a built bot

    @classmethod
    def start(cls, rng: Random, opponent: Opponent) -> "Go":
        return cls(opponent, TWENTY_ROUNDS.new_match(), computer.first_throw(rng, opponent))

    @classmethod
    def against_bot(cls, rng: Random, bot: Bot) -> "Go":
        sealed = computer.first_throw(rng, Opponent.BOT, own=Built(bot))
        return cls(Opponent.BOT, TWENTY_ROUNDS.new_match(), sealed, bot=bot)

    @classmethod
    def remembered(cls, rng: Random, opponent: Opponent, match: Match) -> "Go":
        """A finished go of which only the rounds are known. Its draw is new, so it must not be reviewed."""
        return replace(cls.start(rng, opponent), match=match)

    @property
    def net(self) -> int | None:
        """Its score, once it is finished."""
        return self.match.score.net if self.match.over else None

    def play(self, rng: Random, gesture: Gesture) -> "Go":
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


def is_offered(format: Format, opponent: Opponent) -> bool:
    """Whether solo play offers this: rivals only in the ladder's format, and Random only in the others."""
    return opponent in RUNGS if format.on_ladder else opponent in READY_MADE and opponent not in RIVALS


def is_lifetime_learner(format: Format, opponent: Opponent) -> bool:
    """Whether this is the learner that remembers. On the ladder it starts afresh, so that scores compare."""
    return opponent is Opponent.LEARNER and not format.on_ladder


def clears(net: int | None) -> bool:
    return net is not None and net >= CLEARED_BY


def rung_after(opponent: Opponent) -> Opponent | None:
    return next(iter(RUNGS[RUNGS.index(opponent) + 1 :]), None)


def luck(net: int) -> Fraction:
    """How often random throws score this much or more. They win, lose and tie alike against anyone."""
    ways = sum(
        comb(GO_ROUNDS, wins) * comb(GO_ROUNDS - wins, losses)
        for wins in range(GO_ROUNDS + 1)
        for losses in range(wins - net + 1)
    )
    return Fraction(ways, 3**GO_ROUNDS)
