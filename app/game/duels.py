"""A duel: two people, one link, and as many matches as they both want."""

from dataclasses import dataclass, replace

from app.game.formats import EVERYDAY_FORMATS, FORMATS, Format
from app.game.match import Match, Score, Throw
from app.game.rules import CLASSIC, Rules
from app.game.versus import Versus

DUEL_FORMATS = tuple(name for name in EVERYDAY_FORMATS if not FORMATS[name].new_match().endless)


@dataclass(frozen=True, slots=True)
class Duellist:
    nickname: str
    turn: int = 0  # only this seat's own moves raise it, so the other's never make a form stale
    wants_rematch: bool = False
    left: bool = False  # and so ended the duel
    declined: bool = False  # ended it by answering No to "Play again?"
    dismissed: bool = False  # took it off their list


@dataclass(frozen=True, slots=True)
class Duel:
    format_name: str
    seats: tuple[Duellist, ...]
    versus: Versus
    head_to_head: Score = Score()
    previous: Match | None = None
    language: str = "en"  # its creator's, which its link's preview speaks

    @classmethod
    def invite(cls, nickname: str, format_name: str, rules: Rules = CLASSIC, language: str = "en") -> "Duel":
        versus = Versus(FORMATS[format_name].new_match(rules))
        return cls(format_name, (Duellist(nickname),), versus, language=language)

    @property
    def format(self) -> Format:
        return FORMATS[self.format_name]

    @property
    def rules(self) -> Rules:
        return self.versus.match.rules

    @property
    def ended(self) -> bool:
        return any(seat.left or seat.declined for seat in self.seats)

    @property
    def has_free_seat(self) -> bool:
        return len(self.seats) == 1 and not self.ended

    def opposite(self, side: int | None) -> Duellist | None:
        """Who faces this side, if anyone does yet. A watcher looks from side 0."""
        return self.seats[0] if side else next(iter(self.seats[1:]), None)

    def may_throw(self, side: int) -> bool:
        return not self.ended and self.versus.awaits(side)

    def may_answer(self, side: int) -> bool:
        """Whether this side is being asked to play again."""
        return not self.ended and self.versus.match.over and not self.seats[side].wants_rematch

    def waits_for(self, side: int) -> bool:
        """Whether a friend is kept waiting by this side: for a throw, or for an answer to their rematch."""
        far = self.opposite(side)
        return far is not None and (self.may_throw(side) or (far.wants_rematch and self.may_answer(side)))

    def join(self, nickname: str) -> "Duel":
        return replace(self, seats=(self.seats[0], Duellist(nickname)))

    def throw(self, side: int, throw: Throw) -> "Duel":
        versus = self.versus.throw(side, throw)
        verdict = versus.match.verdict
        head_to_head = self.head_to_head.after(verdict) if verdict else self.head_to_head
        return replace(self._moved(side, self.seats[side]), versus=versus, head_to_head=head_to_head)

    def rematch(self, side: int) -> "Duel":
        duel = self._moved(side, replace(self.seats[side], wants_rematch=True))
        if not all(seat.wants_rematch for seat in duel.seats):
            return duel
        seats = tuple(replace(seat, wants_rematch=False) for seat in duel.seats)
        versus = Versus(self.format.new_match(self.rules))
        return replace(duel, seats=seats, versus=versus, previous=self.versus.match)

    def decline(self, side: int) -> "Duel":
        return self._moved(side, replace(self.seats[side], declined=True))

    def leave(self, side: int) -> "Duel":
        """The duel once this side has left. The first to leave ends it; the next only unlists it."""
        seat = self.seats[side]
        return self._moved(side, replace(seat, dismissed=True, left=seat.left or not self.ended))

    def lists_for(self, side: int) -> bool:
        return not (self.seats[side].left or self.seats[side].dismissed)

    def _moved(self, side: int, seat: Duellist) -> "Duel":
        seats = list(self.seats)
        seats[side] = replace(seat, turn=seat.turn + 1)
        return replace(self, seats=tuple(seats))
