"""One player's match against the computer."""

from dataclasses import dataclass, field, replace

from app.game.computer import Opponent, SealedThrow
from app.game.formats import DEFAULT_FORMAT, FORMATS, Format
from app.game.match import Match, Round, Throw


@dataclass(frozen=True, slots=True)
class Solo:
    sealed: SealedThrow
    format_name: str = DEFAULT_FORMAT
    opponent: Opponent = Opponent.RANDOM
    match: Match = field(default_factory=FORMATS[DEFAULT_FORMAT].new_match)
    match_number: int | None = None  # in its player's history, from its first round on
    turn: int = 0  # rises with every move, from match to match, so no form can play twice
    revealed: SealedThrow | None = None
    wrong_entry: str = ""  # what was typed, if the last round was forfeited
    farewell: Match | None = None  # the match that ended in No, until the next throw
    streak: int = 0  # as its last round left the tallies' streak, whatever tries have done to that since
    on_ladder: bool = False  # the player's try on the ladder is played in its place

    def __post_init__(self) -> None:
        if self.format_name not in FORMATS:
            raise ValueError(f"Unknown format: {self.format_name}")

    @property
    def format(self) -> Format:
        return FORMATS[self.format_name]

    def play(self, throw: Throw | str) -> "Solo":
        """Play this throw against the sealed one. Text is a wrong entry, which forfeits the round."""
        if isinstance(throw, Throw):
            round, wrong_entry = Round(throw.gesture, self.sealed.gesture, throw.randomised), ""
        else:
            round, wrong_entry = Round(None, self.sealed.gesture), throw
        match, turn = self.match.play(round), self.turn + 1
        return replace(
            self, match=match, turn=turn, revealed=self.sealed, wrong_entry=wrong_entry, farewell=None
        )
