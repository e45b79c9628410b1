"""What the play page shows. It gets the seal, never the throw inside it."""

from dataclasses import dataclass

from app.game.computer import Opponent, SealedThrow
from app.game.formats import DEFAULT_FORMAT, Format
from app.game.match import Match, Score
from app.game.solo import Solo
from app.web.language import _, labels, ngettext, player_name, sentences

NOTABLE_STREAK = 3


@dataclass(frozen=True, slots=True)
class SoloPage:
    match: Match
    format: Format
    opponent: Opponent
    turn: int
    may_stop: bool
    seal: str | None
    revealed: SealedThrow | None
    welcome: str
    note: str


def solo_page(game: Solo, randomised: Score | None) -> SoloPage:
    """What the play page shows. `randomised` is the score of random throws, if the last throw was one."""
    return SoloPage(
        match=game.match,
        format=game.format,
        opponent=game.opponent,
        turn=game.turn,
        may_stop=game.match.asks_again and not game.match.over,
        seal=None if game.match.over else game.sealed.seal,
        revealed=game.revealed,
        welcome="" if game.match.last else _welcome(game),
        note=_note(game, randomised),
    )


def _welcome(game: Solo) -> str:
    if game.opponent is Opponent.LEARNER:
        return _("Welcome! You are playing against a computer that learns your habits.")
    if game.format.name == DEFAULT_FORMAT:
        return _("Welcome! Best 2 out of 3, against the computer.")
    return _("Welcome! You are playing against the computer.")


def _note(game: Solo, randomised: Score | None) -> str:
    if game.revealed is None:
        return ""
    if game.wrong_entry:
        typed, had = player_name(game.wrong_entry), labels.gesture_in_sentence(game.revealed.gesture)
        return _("You typed “%(entry)s”, and it had %(gesture)s.", entry=typed, gesture=had)
    said = [labels.thinking(game.revealed), _random_record(randomised) if randomised else ""]
    if not any(said) and game.streak >= NOTABLE_STREAK:
        return ngettext("That’s %(count)s win in a row.", "That’s %(count)s wins in a row.", game.streak)
    return sentences(*said)


def _random_record(score: Score) -> str:
    # Translators: It is the shares that even out, not the counts. Keep it short: it is on a crowded page.
    return _(
        "Random throws so far: won %(wins)s, lost %(losses)s, tied %(ties)s. "
        "Over time, each share gets close to one third.",
        wins=score.wins,
        losses=score.losses,
        ties=score.ties,
    )
