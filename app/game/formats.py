"""The ways to play a match. A format is a row of data."""

from dataclasses import dataclass

from app.game.match import Match
from app.game.rules import CLASSIC, Rules


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    rounds: int | None = None
    points: int | None = None
    wrong_entry_forfeits: bool = False
    forgives_spelling: bool = False

    def new_match(self, rules: Rules = CLASSIC) -> Match:
        return Match(self.rounds, self.points, rules=rules)


FORMATS = {
    format.name: format
    for format in (
        Format("best-of-3", rounds=3, wrong_entry_forfeits=True),
        Format("first-to-2", points=2),
        Format("single", rounds=1),
        Format("endless", forgives_spelling=True),
    )
}
DEFAULT_FORMAT = "best-of-3"
