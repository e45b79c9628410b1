"""A class's finished rounds, pooled. With running counts, a throw costs the same in any size of room."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from app.game.match import Match
from app.game.rules import Gesture, Outcome, judge
from app.game.statistics import Step, step_between

CURVE_POINTS = 64


def _zeros(kinds: Iterable[str]) -> dict[str, int]:
    return dict.fromkeys(kinds, 0)


@dataclass
class Pool:
    # Rounds by side 0's gesture, then side 1's. A round between two students counts once.
    table: dict[str, dict[str, int]] = field(default_factory=lambda: {g: _zeros(Gesture) for g in Gesture})
    chosen: dict[str, int] = field(default_factory=lambda: _zeros(Gesture))
    randomised: dict[str, int] = field(default_factory=lambda: _zeros(Gesture))
    steps: dict[str, int] = field(default_factory=lambda: _zeros(Step))
    curve: list[tuple[int, int]] = field(default_factory=list)  # (rounds, wins), thinned as it grows

    @property
    def outcomes(self) -> dict[str, int]:
        counts = _zeros(Outcome)
        for you in Gesture:
            for them in Gesture:
                counts[judge(you, them)] += self.table[you][them]
        return counts

    @property
    def rounds(self) -> int:
        return sum(sum(row.values()) for row in self.table.values())

    @property
    def win_share(self) -> list[tuple[int, float]]:
        """The percentage of rounds won so far, as the rounds pile up."""
        points = dict(self.curve) | {self.rounds: self.outcomes[Outcome.WIN]}
        return [(rounds, 100 * wins / rounds) for rounds, wins in points.items() if rounds]

    def add_last_round(self, match: Match, students: int) -> None:
        """Count the round just played in a match of one student and the computer, or of two students."""
        for side in range(students):
            *earlier, round = match.seen_by(side).recent
            assert round.you, "nobody forfeits a round in a room"
            (self.randomised if round.you_randomised else self.chosen)[round.you] += 1
            if step := step_between(earlier[-1] if earlier else None, round):
                self.steps[step] += 1
            if side == 0:
                self.table[round.you][round.them] += 1
        stride = 1 << (self.rounds // CURVE_POINTS).bit_length()
        points = [*self.curve, (self.rounds, self.outcomes[Outcome.WIN])]
        self.curve = [point for point in points if point[0] % stride == 0]
