"""What a league came to: a result for each side, from which the table, the files and the page are made."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from app.folder.entries import Entry
from app.folder.practice import Grade
from app.folder.problems import Report
from app.game.activities import League
from app.game.activities.league import Entrant, Kind
from app.game.league.repeats import Repeats
from app.game.nicknames import told_apart
from app.web.language.labels import english_name


@dataclass(frozen=True)
class Field:
    """Who plays: the entries, and after them the house."""

    entries: Sequence[Entry]
    league: League
    players: list[str]  # by side, what the CSV files call it
    names: list[str]  # by side, what the table and the page call it

    @classmethod
    def of(cls, entries: Sequence[Entry], rounds: int) -> "Field":
        league = League(rounds=rounds).begin(Entrant(Kind.PROGRAM, seat + 1) for seat in range(len(entries)))
        own = [entry.name for entry in entries]
        house = [entrant.house for entrant in league.entrants if entrant.house]
        return cls(entries, league, [*own, *map(str, house)], told_apart([*own, *map(english_name, house)]))


@dataclass(frozen=True)
class Results:
    field: Field
    repeats: Repeats
    forfeits: dict[int, int]  # by side, in all repeats together
    out: dict[int, int]  # by side, the first round that it missed
    reports: Sequence[Report]  # by entry, from the league
    grades: Sequence[Grade]  # by entry

    @property
    def places(self) -> dict[int, int]:
        """Each side's place, best first."""
        return {standing.side: standing.place for standing in self.repeats.total.standings()}

    @property
    def champions(self) -> list[int]:
        """The sides of the best who are not the house. An entry that never threw is no champion."""
        never_threw = [side + 1 for side, round in self.out.items() if round == 1]
        seats = self.field.league.champions(self.repeats.total.standings(), never_threw)
        return [seat - 1 for seat in seats]

    @property
    def too_close(self) -> set[int]:
        """The sides that cannot be told from the next one down."""
        sides = list(self.places)
        return {upper for upper, lower in pairwise(sides) if self.repeats.too_close(upper, lower)}

    def rivals_beaten(self, side: int) -> int | None:
        return self.grades[side].rivals_beaten if side < len(self.grades) else None

    def problem(self, side: int) -> str:
        """The worst that happened to a side, in the league or else in Practice."""
        if side >= len(self.reports):
            return ""
        league, practice = self.reports[side], self.grades[side].report
        if league.out or (league.forfeit and not practice.out):
            return league.out or league.forfeit
        only_in_practice = practice.out or practice.forfeit
        return only_in_practice and f"{only_in_practice} (in Practice)"
