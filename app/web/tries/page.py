"""What a page shows of a try. Draws and rules stay out until the end."""

from dataclasses import dataclass
from fractions import Fraction

from app.game import ladder
from app.game.bots import Bot
from app.game.computer import RIVALS, Opponent, SealedThrow
from app.game.match import Match
from app.game.rules import Gesture, Outcome
from app.game.tries import Try, luck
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
class TryPage:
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


def try_page(try_: Try, *, is_clued: bool = False) -> TryPage:
    last = try_.revealed
    return TryPage(
        opponent=try_.opponent,
        name=player_name(try_.bot.name) if try_.bot else labels.opponent_name(try_.opponent),
        bot_name=try_.bot.name if try_.bot else None,
        match=try_.match,
        turn=try_.turn,
        seal=None if try_.match.over else try_.sealed.seal,
        proof=last and SealedThrow(last.gesture, last.nonce),
        note=labels.thinking(last) if last else "",
        hint=_clued_hint() if is_clued else labels.hint(try_.opponent),
        ending=_ending(try_) if try_.match.over else None,
        is_clued=is_clued,
        marks=_marks(try_, is_clued),
    )


def _clued_hint() -> str:
    return _(
        "Study the ★ rounds apart from the others. Each kind is always one gesture, "
        "or follows from your throw or its own in the round before."
    )


def _marks(try_: Try, is_clued: bool) -> list[str | None]:
    """Stars show from the start, for the coming round too. Other marks would give the rules away."""
    fired = try_.rules_fired()
    if not try_.match.over:
        return ["★" if rule else None for rule in fired] if is_clued else []
    return [("★" if is_clued else str(rule)) if rule else "•" for rule in fired[:-1]]


def _ending(try_: Try) -> Ending:
    return Ending(
        cleared=ladder.clears(try_.net),
        luck=_luck(luck(try_.match.score.net)),
        habit="" if try_.bot else labels.habit(try_.opponent),
        draw=try_.sealed.draw,
        by_habit=try_.by_habit() if try_.opponent in RIVALS else [],
        bot=try_.bot,
        squares="".join(_SQUARES[outcome] for outcome in try_.match.outcomes),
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
