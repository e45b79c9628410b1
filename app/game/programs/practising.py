"""A program's Practice while it lasts: a request for each round, against the whole ladder side by side."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from app.game.bout import LETTERS
from app.game.computer import RIVALS, Opponent
from app.game.ladder import RUNGS
from app.game.league.letters import GESTURE_OF, Exchange, bout_in, settle
from app.game.league.minds import Mind
from app.game.learner import Learner
from app.game.practice import PRACTICE_ROUNDS, Practice


@dataclass(frozen=True, slots=True)
class Practising:
    opponents: tuple[Opponent, ...]  # in the secret order of its matches
    rivals: dict[Opponent, Mind]
    learner: bytes = b""  # what it knows, as it saves that
    rounds: tuple[Exchange, ...] = ()

    @classmethod
    def start(cls, rng: Random) -> Self:
        rivals = {rival: Mind.of_house(rival, 1, rng) for rival in RIVALS}
        return cls(tuple(rng.sample(RUNGS, len(RUNGS))), rivals)

    @property
    def is_over(self) -> bool:
        return len(self.rounds) == PRACTICE_ROUNDS

    def play(self, throws: str, rng: Random) -> Self:
        """Play a round, given a capital or a forfeit for each match."""
        learner, rivals, mine, theirs = Learner.loads(self.learner) or Learner(), dict(self.rivals), "", ""
        for opponent, thrown in zip(self.opponents, throws, strict=True):
            rival = rivals.get(opponent)
            own, other = settle(thrown, rival.throws(rng) if rival else LETTERS[learner.choose(rng)], rng)
            if rival:
                rivals[opponent] = rival.after(Exchange(other, own.upper()))
            else:
                learner.observe(GESTURE_OF[own.upper()], GESTURE_OF[other])
            mine, theirs = mine + own, theirs + other
        after = replace(self, rivals=rivals, rounds=(*self.rounds, Exchange(mine, theirs)))
        return replace(after, learner=b"" if after.is_over else learner.dumps())

    def result(self) -> Practice:
        bouts = {rung: bout_in(self.rounds, self.opponents.index(rung)) for rung in RUNGS}
        return Practice(bouts)
