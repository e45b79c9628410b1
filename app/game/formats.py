"""The ways to play a match. A format is a row of data."""

from dataclasses import dataclass

from app.game.match import RECENT_ROUNDS, Match
from app.game.rules import CLASSIC, Rules

TRY_ROUNDS = 20


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    rounds: int | None = None
    points: int | None = None
    wrong_entry_forfeits: bool = False
    forgives_spelling: bool = False
    on_ladder: bool = False  # every round is kept, none is left to chance, and the learner starts afresh

    def new_match(self, rules: Rules = CLASSIC) -> Match:
        remembers = TRY_ROUNDS if self.on_ladder else RECENT_ROUNDS
        return Match(self.rounds, self.points, rules=rules, remembers=remembers)


TWENTY_ROUNDS = Format("twenty-rounds", rounds=TRY_ROUNDS, on_ladder=True)
FORMATS = {
    format.name: format
    for format in (
        Format("best-of-3", rounds=3, wrong_entry_forfeits=True),
        Format("first-to-2", points=2),
        Format("single", rounds=1),
        Format("endless", forgives_spelling=True),
        TWENTY_ROUNDS,
    )
}
EVERYDAY_FORMATS = tuple(name for name, format in FORMATS.items() if not format.on_ladder)
DEFAULT_FORMAT = "best-of-3"
