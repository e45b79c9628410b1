"""One player's game against the computer, from match to match."""

from dataclasses import dataclass, field, replace
from datetime import date

from app.game.computer import Opponent, SealedThrow
from app.game.formats import DEFAULT_FORMAT, FORMATS, TWENTY_ROUNDS, Format
from app.game.ladder import RUNGS, Go
from app.game.match import Match, Round, Throw
from app.game.rules import CLASSIC, Rules
from app.game.tallies import Tallies


@dataclass(frozen=True, slots=True)
class Solo:
    sealed: SealedThrow
    format_name: str = DEFAULT_FORMAT
    opponent: Opponent = Opponent.RANDOM
    match: Match = field(default_factory=FORMATS[DEFAULT_FORMAT].new_match)
    match_number: int = 1
    turn: int = 0  # rises with every move and never starts over, so no form can play twice
    tallies: Tallies = field(default_factory=Tallies)
    revealed: SealedThrow | None = None
    wrong_entry: str = ""  # what was typed, if the last round was forfeited
    farewell: Match | None = None  # the match that ended in No, until the next throw
    lent_number: int = 0  # the latest match number that went to a challenge
    streak: int = 0  # as the last round here left it, whatever challenges have done to the tallies' since
    latest_daily: date | None = None  # of the last finished daily go: every page asks, so it is kept at hand

    def __post_init__(self) -> None:
        if self.format_name not in FORMATS:
            raise ValueError(f"Unknown format: {self.format_name}")

    @property
    def format(self) -> Format:
        return FORMATS[self.format_name]

    @property
    def go(self) -> Go | None:
        return Go(self.opponent, self.match, self.sealed, self.revealed) if self.format.on_ladder else None

    @property
    def asks_again(self) -> bool:
        return self.match.over or (self.match.endless and self.match.last is not None)

    @property
    def under_way(self) -> bool:
        return self.match.last is not None and not self.match.over

    @property
    def latest_sent(self) -> Throw | str | None:
        """The last round's throw, or the wrong entry that forfeited it."""
        last = self.match.last
        return (last.your_throw or self.wrong_entry) if last else None

    def stops_at(self, turn: int) -> bool:
        """Whether a No that was sent with this turn stops play. Any page of an endless run can stop it."""
        if self.match.endless:
            return self.turn - self.match.score.total <= turn <= self.turn
        return self.match.over and turn == self.turn

    def round_with(self, throw: Throw | None) -> Round:
        """The round that this throw, or a wrong entry, makes with the computer's sealed one."""
        if throw is None:
            return Round(None, self.sealed.gesture)
        return Round(throw.gesture, self.sealed.gesture, throw.randomised)

    def play(self, round: Round, next_throw: SealedThrow, typed: str) -> "Solo":
        match = self.match.play(round)
        tallies = self._tallied(self.format, self.opponent, match)
        return replace(
            self,
            match=match,
            turn=self.turn + 1,
            tallies=tallies,
            streak=tallies.streak,
            sealed=next_throw,
            revealed=self.sealed,
            wrong_entry="" if round.you else typed,
            farewell=None,
        )

    def count(self, go: Go) -> "Solo":
        """Count the last round of a challenge's go, or a daily one. The match here carries on as it was."""
        return replace(self, tallies=self._tallied(TWENTY_ROUNDS, go.opponent, go.match))

    def lend_match_number(self) -> tuple["Solo", int]:
        """A number by which the history can tell such a go from the matches here."""
        number = self._free_number
        own = self.match_number if self.match.last else number + 1
        return replace(self, match_number=own, lent_number=number), number

    def new_match(
        self, format_name: str, opponent: Opponent, first_throw: SealedThrow, rules: Rules = CLASSIC
    ) -> "Solo":
        return Solo(
            sealed=first_throw,
            format_name=format_name,
            opponent=opponent,
            match=FORMATS[format_name].new_match(rules),
            match_number=self._free_number,
            turn=self.turn + 1,
            tallies=self.tallies,
            latest_daily=self.latest_daily,
        )

    def play_again(self, first_throw: SealedThrow) -> "Solo":
        return self.new_match(self.format_name, self.opponent, first_throw, self.match.rules)

    def stop(self, first_throw: SealedThrow) -> "Solo":
        return replace(self.play_again(first_throw), farewell=self.match)

    def reset(self, first_throw: SealedThrow) -> "Solo":
        return replace(self.play_again(first_throw), tallies=Tallies(), match_number=1)

    @property
    def _free_number(self) -> int:
        return max(self.match_number + (self.match.last is not None), self.lent_number + 1)

    def _tallied(self, format: Format, opponent: Opponent, match: Match) -> Tallies:
        tallies = self.tallies.after(opponent, match.outcomes[-1], match.verdict)
        ends_a_climb = format.on_ladder and match.over and opponent in RUNGS
        return tallies.after_go(opponent, match.score.net) if ends_a_climb else tallies
