"""Playing a room's league between programs, once for each repeat."""

from collections.abc import Callable, Sequence
from random import Random

from app.folder.program import Program, wait_for
from app.game.activities import League
from app.game.league.letters import Exchange
from app.game.league.round_robin import RoundRobin
from app.game.league.scores import Scores


class Referee:
    """The programs are the league's first sides, in order, and the house comes after them."""

    def __init__(self, league: League, programs: Sequence[Program], seed: int) -> None:
        self.scores: list[Scores] = []  # of each repeat so far
        self.out: dict[int, int] = {}  # by side, the first round that it missed, counting on through repeats
        self._league, self._programs, self._rng = league, programs, Random(seed)
        self._played = 0

    def play_repeat(self, after_each_round: Callable[[], None]) -> list[tuple[Exchange, ...]]:
        """Play every match once, with fresh memories. Gives each side's rounds."""
        round_robin = RoundRobin.draw([entrant.house for entrant in self._league.entrants], self._rng)
        for program in self._programs:
            program.start(len(self._league.entrants) - 1, self._league.rounds, self._rng.getrandbits(32))
        wait_for(self._programs)
        rounds: list[list[Exchange]] = []
        for _ in range(self._league.rounds):
            round_robin, round = round_robin.play(self._throws(rounds[-1] if rounds else None), self._rng)
            rounds.append(round)
            after_each_round()
        self.scores.append(round_robin.scores)
        return list(zip(*rounds, strict=True))

    def _throws(self, last_round: list[Exchange] | None) -> dict[int, str]:
        for side, program in enumerate(self._programs):
            program.throw(last_round[side] if last_round else None)
        wait_for(self._programs)
        self._played += 1
        for side, program in enumerate(self._programs):
            if program.report.out:
                self.out.setdefault(side, self._played)
        return {side: program.throws for side, program in enumerate(self._programs)}
