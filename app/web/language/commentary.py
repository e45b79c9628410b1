"""How a match is told. The markup is in `templates/macros/game.html`.

`them` is the other side's name. `you` is None for the viewer, or the name of the player whose side a watcher
is shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from markupsafe import Markup, escape

from app.game.match import RECENT_ROUNDS, Match, Round, Score
from app.game.rules import Gesture, Outcome
from app.web.language import N_, _, without_markup
from app.web.language.labels import gesture_name, reason

_MARKS = {
    Outcome.WIN: N_("Round %(number)s won"),
    Outcome.LOSS: N_("Round %(number)s lost"),
    Outcome.TIE: N_("Round %(number)s tied"),
    None: N_("Round %(number)s to play"),
}
_PROMPTS = {
    # Translators: In these, %(round)s is "Round 2" or "Round 2 of 3".
    None: N_("%(round)s: your throw"),
    Gesture.ROCK: N_("%(round)s: you threw rock"),
    Gesture.PAPER: N_("%(round)s: you threw paper"),
    Gesture.SCISSORS: N_("%(round)s: you threw scissors"),
    Gesture.LIZARD: N_("%(round)s: you threw lizard"),
    Gesture.SPOCK: N_("%(round)s: you threw Spock"),
}


class MatchSoFar(Protocol):
    """How far one player has got: a `Match`, or their part at a bigger table."""

    @property
    def score(self) -> Score: ...
    @property
    def outcomes(self) -> Sequence[Outcome]: ...  # of the latest rounds
    @property
    def rounds(self) -> int | None: ...
    @property
    def over(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Mark:
    outcome: Outcome | None
    label: str


def marks(match: MatchSoFar, stopped: bool) -> list[Mark]:
    """The latest rounds, and as many of those to come as there is room for."""
    played, latest = match.score.total, match.outcomes[-RECENT_ROUNDS:]
    to_play = min(match.rounds - played, RECENT_ROUNDS - len(latest)) if match.rounds else 1
    shown: list[Outcome | None] = [*latest, *[None] * (0 if match.over or stopped else to_play)]
    numbered = enumerate(shown, start=played - len(latest) + 1)
    return [Mark(outcome, _(_MARKS[outcome], number=number)) for number, outcome in numbered]


def side_name(name: str | None) -> Markup:
    """The side's name as an element of its own, which a nickname is already."""
    return name if isinstance(name, Markup) else Markup(f"<bdi>{escape(name or _('You'))}</bdi>")


def spoken_score(score: Score, them: str, you: str | None) -> str:
    values = {"wins": score.wins, "losses": score.losses, "them": without_markup(them)}
    if you:
        return _("Score: %(name)s %(wins)s, %(them)s %(losses)s.", name=without_markup(you), **values)
    return _("Score: you %(wins)s, %(them)s %(losses)s.", **values)


def round_winner(outcome: Outcome, them: str, you: str | None = None) -> str:
    if outcome is Outcome.TIE:
        return _("The round is a tie")
    name = you if outcome is Outcome.WIN else them
    return _("%(name)s wins the round", name=name) if name else _("You win the round!")


def match_winner(verdict: Outcome, them: str, you: str | None = None) -> str:
    if verdict is Outcome.TIE:
        return _("The match is a tie")
    name = you if verdict is Outcome.WIN else them
    return _("%(name)s wins the match", name=name) if name else _("You win the match!")


def versus(first: str, second: str) -> str:
    # Translators: "v" is short for "versus", between two gestures or two players.
    return _("%(first)s v %(second)s", first=first, second=second)


def clash(round: Round) -> str:
    return versus(gesture_name(round.you), gesture_name(round.them)) if round.you else ""


def why(round: Round) -> str:
    return reason(round.you, round.them) if round.you else _("Not a valid input!")


def next_round(match: MatchSoFar) -> str:
    if match.rounds:
        return _("Round %(number)s of %(rounds)s", number=match.score.total + 1, rounds=match.rounds)
    return _("Round %(number)s", number=match.score.total + 1)


def prompt(match: MatchSoFar, your_gesture: Gesture | None = None) -> str:
    return _(_PROMPTS[your_gesture], round=next_round(match))


def recap(match: Match, other_activity: bool) -> str:
    last, score = match.recent[-1], match.score
    values = {"wins": score.wins, "losses": score.losses, "clash": clash(last), "reason": why(last)}
    if other_activity:
        return _("Your last activity ended %(wins)s–%(losses)s with %(clash)s. %(reason)s.", **values)
    # Translators: As in "Last match ended 2-1 with Rock v Paper. Paper covers rock."
    return _("Last match ended %(wins)s–%(losses)s with %(clash)s. %(reason)s.", **values)
