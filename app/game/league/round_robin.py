"""Playing a league's rounds. Every two bots have one match, and all matches keep in step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from app.game.bots import Bot
from app.game.computer import Opponent
from app.game.league.letters import FORFEIT, Exchange, settle
from app.game.league.scores import Scores
from app.game.league.site_bots import SiteBot

# How many throws the site plays in one go. That is well under half a second's work.
THROWS_IN_A_SLICE = 36_000


@dataclass(frozen=True, slots=True)
class RoundRobin:
    scores: Scores
    site_bots: dict[
        int, SiteBot
    ]  # by side. The other sides are programs that have thrown, or have no built bot

    @classmethod
    def draw(cls, bots: Sequence[Bot | Opponent | None], rng: Random) -> Self:
        """The matches between these, not yet begun. For a program, give its owner's built bot or None."""
        matches = len(bots) - 1
        site_bots = {
            side: SiteBot.built(bot, matches) if isinstance(bot, Bot) else SiteBot.of_house(bot, matches, rng)
            for side, bot in enumerate(bots)
            if bot
        }
        return cls(Scores.draw(len(bots), rng), site_bots)

    @property
    def rounds_in_a_slice(self) -> int:
        sides = len(self.scores.opponents)
        return max(1, THROWS_IN_A_SLICE // (sides * (sides - 1)))

    def play(self, sent: Mapping[int, str], rng: Random) -> tuple["RoundRobin", list[Exchange]]:
        """Play a round, and tell it from each side. A program that has `sent` nothing forfeits it.

        The site's own bots throw only now, so that no throw of theirs exists while a program is choosing.
        A program's first throws end the built bot that would have stood in for it.
        """
        orders = self.scores.opponents
        site_bots = {side: site_bot for side, site_bot in self.site_bots.items() if side not in sent}
        thrown = {**sent, **{side: site_bot.throws(rng) for side, site_bot in site_bots.items()}}
        # The letter that each side has thrown at each other side.
        at = [
            dict(zip(order, thrown.get(side, FORFEIT * len(order)), strict=True))
            for side, order in enumerate(orders)
        ]
        _settle_forfeits(at, rng)
        round = [
            Exchange("".join(at[side].values()), "".join([at[other][side] for other in order]).upper())
            for side, order in enumerate(orders)
        ]
        site_bots = {side: site_bot.after(round[side]) for side, site_bot in site_bots.items()}
        return RoundRobin(self.scores.after(round), site_bots), round


def _settle_forfeits(at: list[dict[int, str]], rng: Random) -> None:
    for side, own in enumerate(at):
        for other in [other for other, letter in own.items() if letter == FORFEIT]:
            own[other], at[other][side] = settle(FORFEIT, at[other][side], rng)
