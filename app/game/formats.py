"""The ways to play a match. A format is a row of data."""

from dataclasses import dataclass

from app.game.match import Match


@dataclass(frozen=True, slots=True)
class Format:
    title: str
    ending: str
    rounds: int | None = None
    points: int | None = None
    wrong_entry_forfeits: bool = False
    wrong_entry_message: str = "Illegal choice: {entry}"
    forgives_spelling: bool = False

    def new_match(self) -> Match:
        return Match(self.rounds, self.points)


FORMATS = {
    "best-of-3": Format(
        "Best 2 out of 3", "Three rounds. Most points wins.", rounds=3, wrong_entry_forfeits=True
    ),
    "first-to-2": Format("First to 2", "Two points win. Ties are replayed.", points=2),
    "single": Format("Single round", "One round decides it.", rounds=1),
    "endless": Format(
        "Endless",
        "Goes on until you stop.",
        wrong_entry_message="Invalid entry: {entry}",
        forgives_spelling=True,
    ),
}
DEFAULT_FORMAT = "best-of-3"
