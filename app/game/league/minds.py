"""The bots that the site plays itself: built ones, and the house. Each plays all its matches side by side."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from app.game.bot import Bot
from app.game.bout import LETTERS
from app.game.computer import RIVALS, Opponent
from app.game.league.letters import GESTURE_OF, Exchange
from app.game.rules import GESTURES, Gesture
from app.game.strategies.built import Past, possible_throws
from app.game.strategies.rivals import Draw


@dataclass(frozen=True, slots=True)
class Mind:
    """A bot with all that it remembers. That does not grow, so a late round costs no more than the first."""

    pasts: tuple[Past, ...]  # one for each match
    bot: Bot | None = None  # a built one, or else
    house: Opponent = Opponent.RANDOM
    draws: tuple[Draw, ...] = ()  # a rival's secret in each match

    @classmethod
    def built(cls, bot: Bot, matches: int) -> Self:
        return cls((Past(),) * matches, bot)

    @classmethod
    def of_house(cls, house: Opponent, matches: int, rng: Random) -> Self:
        draws = tuple(RIVALS[house].new_draw(rng) for _ in range(matches)) if house in RIVALS else ()
        return cls((Past(),) * matches, house=house, draws=draws)

    def throws(self, rng: Random) -> str:
        return "".join([LETTERS[gesture] for gesture in self._gestures(rng)])

    def after(self, round: Exchange) -> Self:
        matches = zip(self.pasts, round.mine, round.theirs, strict=True)
        pasts = [past.after(GESTURE_OF[mine], GESTURE_OF[theirs]) for past, mine, theirs in matches]
        return replace(self, pasts=tuple(pasts))

    def _gestures(self, rng: Random) -> list[Gesture]:
        if bot := self.bot:
            choices = [possible_throws(bot, past) for past in self.pasts]
            # Drawing lots is dear, and most throws leave no choice.
            return [rng.choice(among) if len(among) > 1 else among[0] for among in choices]
        if rival := RIVALS.get(self.house):
            matches = zip(self.draws, self.pasts, strict=True)
            return [rival(draw, past.rounds, past.theirs, past.mine).choose(rng) for draw, past in matches]
        return [rng.choice(GESTURES) for _ in self.pasts]
