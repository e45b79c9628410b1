"""Practice: a bot, built or programmed, against each of the ladder's opponents. It counts in no tally.

All its matches are played side by side, as in a league. Luck is evened out, so that a score can be graded.
"""

from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from statistics import mean
from typing import Self

from app.game.bot_match import LETTERS, BotMatch
from app.game.bots import Bot
from app.game.computer import RIVALS, Opponent
from app.game.ladder import RUNGS
from app.game.league.letters import GESTURE_OF, Exchange, bot_match_in, settle
from app.game.league.site_bots import SiteBot
from app.game.learner import Learner
from app.game.match import Score
from app.game.rules import GESTURES, step_up
from app.game.strategies.built import fired

PRACTICE_ROUNDS = 200
MATCHES_A_RIVAL = 6
BEATEN_AT = 60


@dataclass(frozen=True, slots=True)
class Practice:
    """One that is over."""

    matches: dict[Opponent, tuple[BotMatch, ...]]  # against each, the worst first
    bot: Bot | None = None  # as it then stood. None is a program

    @classmethod
    def play(cls, rng: Random, bot: Bot) -> "Practice":
        practising = Practising.start(rng)
        site_bot = SiteBot.built(bot, len(practising.opponents))
        while not practising.is_over:
            practising = practising.play(site_bot.throws(rng), rng)
            site_bot = site_bot.after(practising.rounds[-1])
        return replace(practising.result(), bot=bot)

    @property
    def scores(self) -> dict[Opponent, int]:
        return {
            opponent: round(mean(bot_match.net for bot_match in bot_matches))
            for opponent, bot_matches in self.matches.items()
        }

    @property
    def rivals(self) -> list[Opponent]:
        return [opponent for opponent in self.matches if opponent in RIVALS]

    @property
    def beaten(self) -> list[Opponent]:
        return [rival for rival, score in self.scores.items() if rival in RIVALS and score >= BEATEN_AT]

    def fired(self, bot_match: BotMatch) -> list[int | None]:
        """The number of the rule that decided each round, or None for "otherwise"."""
        return fired(self.bot, bot_match.gestures)[:-1] if self.bot else []

    def score_by_rule(self, bot_match: BotMatch) -> dict[int | None, Score]:
        """How the rounds that each rule decided came out."""
        scores: dict[int | None, Score] = dict.fromkeys([*self._rule_numbers, None], Score())
        for number, round in zip(self.fired(bot_match), bot_match.rounds, strict=True):
            scores[number] = scores[number].after(round.outcome)
        return scores

    def unused_rules(self) -> list[int]:
        """The numbers of the rules that decided no round against anyone."""
        unused = set(self._rule_numbers)
        for bot_match in chain(*self.matches.values()):
            if unused:  # most bots have used every rule after a match or two
                unused.difference_update(self.fired(bot_match))
        return sorted(unused)

    @property
    def _rule_numbers(self) -> range:
        return range(1, len(self.bot.rules) + 1 if self.bot else 1)


@dataclass(frozen=True, slots=True)
class Practising:
    """One that is under way. A program's is stored between its requests, one for each round."""

    opponents: tuple[Opponent, ...]  # one for each match, in a secret order
    rivals: dict[Opponent, SiteBot]  # from the first round on
    learner: bytes = b""  # what it knows, as it saves that
    rounds: tuple[Exchange, ...] = ()

    @classmethod
    def start(cls, rng: Random) -> Self:
        opponents = [*RIVALS] * MATCHES_A_RIVAL + [Opponent.LEARNER]
        return cls(tuple(rng.sample(opponents, len(opponents))), {})

    @property
    def is_over(self) -> bool:
        return len(self.rounds) == PRACTICE_ROUNDS

    def play(self, throws: str, rng: Random) -> Self:
        """Play a round, given a capital or a forfeit for each match."""
        learner, rivals = Learner.loads(self.learner) or Learner(), dict[Opponent, SiteBot]()
        settled: dict[int, tuple[str, str]] = {}
        for opponent, matches in self._matches().items():
            mine = [throws[match] for match in matches]
            if opponent is Opponent.LEARNER:
                own, other = settled[matches[0]] = settle(mine[0], LETTERS[learner.choose(rng)], rng)
                learner.observe(GESTURE_OF[own.upper()], GESTURE_OF[other])
                continue
            site_bot = self.rivals.get(opponent)
            site_bot, theirs = (site_bot, site_bot.throws(rng)) if site_bot else _opening(opponent, mine, rng)
            for match, own, other in zip(matches, mine, theirs, strict=True):
                settled[match] = settle(own, other, rng)
            seen = "".join([settled[match][0] for match in matches]).upper()
            rivals[opponent] = site_bot.after(Exchange(theirs, seen))
        round = Exchange(*map("".join, zip(*(settled[match] for match in sorted(settled)), strict=True)))
        after = replace(self, rivals=rivals, rounds=(*self.rounds, round))
        return replace(after, learner=b"" if after.is_over else learner.dumps())

    def result(self) -> Practice:
        matches = self._matches()
        bot_matches = {
            rung: [bot_match_in(self.rounds, each) for each in matches[rung]]
            for rung in RUNGS
            if rung in matches
        }
        return Practice(
            {
                rung: tuple(sorted(own, key=lambda bot_match: bot_match.net))
                for rung, own in bot_matches.items()
            }
        )

    def _matches(self) -> dict[Opponent, list[int]]:
        matches: dict[Opponent, list[int]] = {}
        for match, opponent in enumerate(self.opponents):
            matches.setdefault(opponent, []).append(match)
        return matches


def _opening(rival: Opponent, mine: list[str], rng: Random) -> tuple[SiteBot, str]:
    """A rival for each of its matches, and their first throws.

    One that would open at random ties, wins and loses the first round in turn, whatever the bot has thrown.
    """
    thrown = [GESTURE_OF.get(letter) or rng.choice(GESTURES) for letter in mine]
    openings = [step_up(gesture, number) for number, gesture in enumerate(thrown)]
    rivals = [RIVALS[rival].for_practice(number, opening) for number, opening in enumerate(openings)]
    firsts = [
        each.choose(rng) if each.habit() else opening for each, opening in zip(rivals, openings, strict=True)
    ]
    return SiteBot.of_rivals(rival, rivals), "".join(LETTERS[gesture] for gesture in firsts)
