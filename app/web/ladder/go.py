"""What a page shows of a go, on the ladder or in a challenge. A rival's draw stays out until the end."""

from dataclasses import dataclass
from fractions import Fraction

from app.game import ladder
from app.game.computer import RIVALS, Opponent, SealedThrow
from app.game.ladder import Go
from app.game.match import Match
from app.game.rules import Gesture, Outcome
from app.web.language import _, labels, ngettext, percent

_SQUARES = {Outcome.WIN: "🟩", Outcome.LOSS: "🟥", Outcome.TIE: "⬜"}


@dataclass(frozen=True, slots=True)
class Ending:
    cleared: bool
    luck: str
    habit: str
    draw: tuple[Gesture, ...]
    by_habit: list[bool]  # empty for the learner
    squares: str


@dataclass(frozen=True, slots=True)
class GoView:
    opponent: Opponent
    match: Match
    turn: int
    seal: str | None
    proof: SealedThrow | None
    note: str
    hint: str
    ending: Ending | None
    cleared_by: int = ladder.CLEARED_BY


def go_view(go: Go, turn: int) -> GoView:
    last = go.revealed
    return GoView(
        opponent=go.opponent,
        match=go.match,
        turn=turn,
        seal=None if go.match.over else go.sealed.seal,
        proof=last and SealedThrow(last.gesture, last.nonce),
        note=labels.thinking(last) if last else "",
        hint=labels.hint(go.opponent),
        ending=_ending(go) if go.match.over else None,
    )


def _ending(go: Go) -> Ending:
    return Ending(
        cleared=ladder.clears(go.net),
        luck=_luck(ladder.luck(go.match.score.net)),
        habit=labels.habit(go.opponent),
        draw=go.sealed.draw,
        by_habit=go.by_habit() if go.opponent in RIVALS else [],
        squares="".join(_SQUARES[outcome] for outcome in go.match.outcomes),
    )


def _luck(chance: Fraction) -> str:
    if chance > Fraction(999, 1000):
        return _("Luck alone nearly always scores this well.")
    if chance >= Fraction(1, 100):
        share = percent(chance.numerator, chance.denominator, decimals=1)
        return _("Luck alone scores this well %(share)s of the time.", share=share)
    return ngettext(
        "Luck alone scores this well once in %(count)s try.",
        "Luck alone scores this well once in %(count)s tries.",
        round(1 / chance),
    )
