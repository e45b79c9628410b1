"""Rivals: each has one habit that a sharp player can find and punish."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Self

import msgspec

from app.game.rules import GESTURES, Gesture, Outcome, judge, step_up, what_beats

Draw = tuple[Gesture, ...]

FAVOURITE_SHARE = 0.8
LOOP_LENGTH = 5


@dataclass
class Rival(ABC):
    """Its fields are all that is stored of it. One that remembers more is a dataclass with more."""

    draw: Draw = ()  # its secret for this match
    seen: int = 0  # finished rounds
    your_last: Gesture | None = None
    own_last: Gesture | None = None

    @staticmethod
    def new_draw(rng: Random) -> Draw:
        return ()

    @classmethod
    def for_practice(cls, match: int, opening: Gesture) -> Self:
        """The rival for one of Practice's matches, numbered from 0, with a draw that owes nothing to luck."""
        return cls(cls.new_draw(Random(match)))

    @classmethod
    def loads(cls, memory: bytes) -> Self | None:
        try:
            return msgspec.json.decode(memory, type=cls)
        except msgspec.DecodeError:  # its fields have changed since
            return None

    def dumps(self) -> bytes:
        return msgspec.json.encode(self)

    @abstractmethod
    def habit(self) -> Gesture | None:
        """What its habit calls for now, if it has anything to go on."""

    def observe(self, player: Gesture, computer: Gesture) -> None:
        self.seen += 1
        self.your_last, self.own_last = player, computer

    def choose(self, rng: Random) -> Gesture:
        return self.habit() or rng.choice(GESTURES)


class Favourite(Rival):
    @staticmethod
    def new_draw(rng: Random) -> Draw:
        return (rng.choice(GESTURES),)

    @classmethod
    def for_practice(cls, match: int, opening: Gesture) -> Self:
        return cls((GESTURES[match % 3],))

    def habit(self) -> Gesture:
        return self.draw[0]

    def choose(self, rng: Random) -> Gesture:
        others = [gesture for gesture in GESTURES if gesture != self.habit()]
        return self.habit() if rng.random() < FAVOURITE_SHARE else rng.choice(others)


class Cycler(Rival):
    @staticmethod
    def new_draw(rng: Random) -> Draw:
        # The six orders of three gestures are the three starts in each of the two directions.
        return tuple(rng.sample(GESTURES, len(GESTURES)))

    @classmethod
    def for_practice(cls, match: int, opening: Gesture) -> Self:
        direction = 1 if match < 3 else -1
        return cls(tuple(step_up(opening, direction * place) for place in range(3)))

    def habit(self) -> Gesture:
        return self.draw[self.seen % len(self.draw)]


class Copycat(Rival):
    def habit(self) -> Gesture | None:
        return self.your_last


class Counter(Rival):
    def habit(self) -> Gesture | None:
        return self.your_last and what_beats(self.your_last)


class Sticker(Rival):
    def habit(self) -> Gesture | None:
        if self.your_last and self.own_last and judge(self.own_last, self.your_last) is Outcome.LOSS:
            return what_beats(self.own_last)
        return self.own_last


class Looper(Cycler):
    @staticmethod
    def new_draw(rng: Random) -> Draw:
        run: Draw = ()
        while set(run) != set(GESTURES):
            run = tuple(rng.choices(GESTURES, k=LOOP_LENGTH))
        return run

    @classmethod
    def for_practice(cls, match: int, opening: Gesture) -> Self:
        run = [GESTURES.index(gesture) for gesture in cls.new_draw(Random(match))]
        return cls(tuple(step_up(opening, place - run[0]) for place in run))
