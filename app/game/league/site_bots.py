"""The bots that the site plays itself: built ones, and the house. Each plays all its matches side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

import msgspec

from app.game.bot_match import LETTERS
from app.game.bots import Bot
from app.game.computer import RIVALS, Opponent
from app.game.league.letters import GESTURE_OF, Exchange
from app.game.rules import GESTURES, Gesture
from app.game.strategies.built import Past, possible_throws
from app.game.strategies.rivals import Rival


@dataclass(frozen=True, slots=True)
class SiteBot:
    """A bot with all that it remembers. That does not grow, so a late round costs no more than the first."""

    pasts: tuple[Past, ...] = ()  # one for each match
    bot: Bot | None = None  # a built one. With none it throws at random, unless it is
    house: Opponent = Opponent.RANDOM  # a rival, which in place of `pasts` has
    memories: tuple[dict[str, Any], ...] = ()  # its own fields in each match, whatever those are

    @classmethod
    def built(cls, bot: Bot, matches: int) -> Self:
        return cls((Past(),) * matches, bot)

    @classmethod
    def of_house(cls, house: Opponent, matches: int, rng: Random) -> Self:
        if rival := RIVALS.get(house):
            return cls.of_rivals(house, [rival(rival.new_draw(rng)) for _ in range(matches)])
        return cls((Past(),) * matches)

    @classmethod
    def of_rivals(cls, house: Opponent, rivals: Sequence[Rival]) -> Self:
        return cls(house=house, memories=tuple(msgspec.to_builtins(rivals)))

    def throws(self, rng: Random) -> str:
        return "".join([LETTERS[gesture] for gesture in self._gestures(rng)])

    def after(self, round: Exchange) -> Self:
        mine, theirs = ([GESTURE_OF[letter] for letter in letters] for letters in round)
        if self.memories:
            rivals = self._rivals()
            for rival, own, other in zip(rivals, mine, theirs, strict=True):
                rival.observe(other, own)
            return self.of_rivals(self.house, rivals)
        pasts = [past.after(own, other) for past, own, other in zip(self.pasts, mine, theirs, strict=True)]
        return replace(self, pasts=tuple(pasts))

    def _gestures(self, rng: Random) -> list[Gesture]:
        if self.memories:
            return [rival.choose(rng) for rival in self._rivals()]
        choices = [possible_throws(self.bot, past) if self.bot else GESTURES for past in self.pasts]
        # Drawing lots is dear, and most throws leave no choice.
        return [rng.choice(among) if len(among) > 1 else among[0] for among in choices]

    def _rivals(self) -> list[Rival]:
        return [msgspec.convert(memory, RIVALS[self.house]) for memory in self.memories]
