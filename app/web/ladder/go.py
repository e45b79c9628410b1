"""What a page shows of a go, on the ladder or in a challenge. Draws and rules stay out until the end."""

from dataclasses import dataclass
from fractions import Fraction

from app.game import ladder
from app.game.bots import Bot
from app.game.computer import RIVALS, Opponent, SealedThrow
from app.game.ladder import Go
from app.game.match import Match
from app.game.rules import Gesture, Outcome
from app.web.language import _, labels, ngettext, percent, player_name

_SQUARES = {Outcome.WIN: "🟩", Outcome.LOSS: "🟥", Outcome.TIE: "⬜"}


@dataclass(frozen=True, slots=True)
class Ending:
    cleared: bool
    luck: str
    habit: str
    draw: tuple[Gesture, ...]
    by_habit: list[bool]  # empty for the learner, and for a bot
    bot: Bot | None
    squares: str


@dataclass(frozen=True, slots=True)
class GoView:
    opponent: Opponent
    name: str  # the opponent's, ready for a sentence
    bot_name: str | None
    match: Match
    turn: int
    seal: str | None
    proof: SealedThrow | None
    note: str
    hint: str
    ending: Ending | None
    is_clued: bool  # the player is told when the bot's one rule fires
    marks: list[str | None]  # for each round, which of a bot's rules decided it
    cleared_by: int = ladder.CLEARED_BY


def go_view(go: Go, turn: int, *, is_clued: bool = False) -> GoView:
    last = go.revealed
    return GoView(
        opponent=go.opponent,
        name=player_name(go.bot.name) if go.bot else labels.opponent_name(go.opponent),
        bot_name=go.bot.name if go.bot else None,
        match=go.match,
        turn=turn,
        seal=None if go.match.over else go.sealed.seal,
        proof=last and SealedThrow(last.gesture, last.nonce),
        note=labels.thinking(last) if last else "",
        hint=_clued_hint() if is_clued else labels.hint(go.opponent),
        ending=_ending(go) if go.match.over else None,
        is_clued=is_clued,
        marks=_marks(go, is_clued),
    )


def _clued_hint() -> str:
    return _(
        "Study the ★ rounds apart from the others. Each kind is always one gesture, "
        "or follows from your throw or its own in the round before."
    )


def _marks(go: Go, is_clued: bool) -> list[str | None]:
    """Stars show from the start, for the coming round too. Other marks would give the rules away."""
    fired = go.rules_fired()
    if not go.match.over:
        return ["★" if rule else None for rule in fired] if is_clued else []
    return [("★" if is_clued else str(rule)) if rule else "•" for rule in fired[:-1]]


def _ending(go: Go) -> Ending:
    return Ending(
        cleared=ladder.clears(go.net),
        luck=_luck(ladder.luck(go.match.score.net)),
        habit="" if go.bot else labels.habit(go.opponent),
        draw=go.sealed.draw,
        by_habit=go.by_habit() if go.opponent in RIVALS else [],
        bot=go.bot,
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
