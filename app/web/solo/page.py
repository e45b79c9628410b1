"""What the play page shows. It gets the seal, never the throw inside it."""

from dataclasses import dataclass

from app.game.computer import Opponent, SealedThrow
from app.game.formats import Format
from app.game.match import Match, Score
from app.game.solo import Solo
from app.web.language import _, labels, ngettext, player_name

NOTABLE_STREAK = 3


@dataclass(frozen=True, slots=True)
class SoloView:
    match: Match
    format: Format
    opponent: Opponent
    turn: int
    may_stop: bool
    seal: str | None
    revealed: SealedThrow | None
    welcome: str
    note: str


def solo_view(game: Solo, randomised: Score | None) -> SoloView:
    """What the play page shows. `randomised` is the score of random throws, if the last throw was one."""
    return SoloView(
        match=game.match,
        format=game.format,
        opponent=game.opponent,
        turn=game.turn,
        may_stop=game.asks_again and not game.match.over,
        seal=None if game.match.over else game.sealed.seal,
        revealed=game.revealed,
        welcome="" if game.match.last else _welcome(game),
        note=_note(game, randomised),
    )


def _welcome(game: Solo) -> str:
    title = labels.format_title(game.format)
    if game.opponent is Opponent.LEARNER:
        return _("Welcome! %(format)s, against a computer that learns your habits.", format=title)
    return _("Welcome! %(format)s, against the computer.", format=title)


def _note(game: Solo, randomised: Score | None) -> str:
    if game.revealed is None:
        return ""
    if game.wrong_entry:
        typed, had = player_name(game.wrong_entry), labels.gesture_in_sentence(game.revealed.gesture)
        return _("You typed “%(entry)s”, and it had %(gesture)s.", entry=typed, gesture=had)
    said = [labels.thinking(game.revealed), _evening_out(randomised) if randomised else ""]
    if not any(said) and game.tallies.streak >= NOTABLE_STREAK:
        streak = game.tallies.streak
        return ngettext("That’s %(count)s win in a row.", "That’s %(count)s wins in a row.", streak)
    return " ".join(filter(None, said))


def _evening_out(score: Score) -> str:
    return _(
        "Random throws so far: won %(wins)s, lost %(losses)s, tied %(ties)s. In time they come out even.",
        wins=score.wins,
        losses=score.losses,
        ties=score.ties,
    )
