"""A knockout's bracket, as pages draw it."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.game.activities.bracket import Bracket, Pairing, Stage
from app.web.language import N_, _, without_markup
from app.web.language.commentary import versus
from app.web.rooms.names import Names

# The most players in a drawn stage: no screen fits more. Earlier stages are shown as progress bars.
MOST_DRAWN = 32
LONG_NAME = 11

_TITLES = {1: N_("Final"), 2: N_("Semi-finals"), 4: N_("Quarter-finals")}


@dataclass(frozen=True)
class Line:
    name: str
    points: int | None
    through: bool
    out: bool
    long: bool  # set smaller, so that it can be read to its end


@dataclass(frozen=True)
class DrawnPairing:
    lines: list[Line | None]
    is_bye: bool
    is_match: bool  # someone is, or was, to play in it
    spoken: str


@dataclass(frozen=True)
class DrawnStage:
    title: str
    matches: int
    decided: int
    pairings: list[DrawnPairing]

    @property
    def halves(self) -> tuple[list[DrawnPairing], list[DrawnPairing]]:
        middle = len(self.pairings) // 2
        return self.pairings[:middle], self.pairings[middle:]


def drawn_players(bracket: Bracket) -> tuple[int | None, ...]:
    return bracket.places[: 2 * MOST_DRAWN]


def stages(
    bracket: Bracket, names: Names, points: Mapping[int, int]
) -> tuple[list[DrawnStage], list[DrawnStage]]:
    """The stages that are too big to draw, and the rest."""
    early, drawn = [], []
    for stage in bracket.stages():
        if 2 * len(stage.pairings) > MOST_DRAWN:
            # Translators: A stage of a knockout, and not a round of a match.
            title = _("First round") if stage.matches < len(stage.pairings) else _title(stage)
            early.append(DrawnStage(title, stage.matches, stage.decided, []))
        else:
            pairings = [_pairing(pairing, names, points) for pairing in stage.pairings]
            drawn.append(DrawnStage(_title(stage), stage.matches, stage.decided, pairings))
    return early, drawn


def _title(stage: Stage) -> str:
    if len(stage.pairings) in _TITLES:
        return _(_TITLES[len(stage.pairings)])
    # Translators: The stage of a knockout at which so many players are still in, as in "Top 16".
    return _("Top %(players)s", players=2 * len(stage.pairings))


def _pairing(pairing: Pairing, names: Names, points: Mapping[int, int]) -> DrawnPairing:
    def line(seat: int) -> Line:
        name, decided = names(seat), pairing.winner is not None
        through = seat == pairing.winner
        long = len(names.seats[seat].nickname) > LONG_NAME
        return Line(name, None if decided else points.get(seat), through, decided and not through, long)

    lines = [line(seat) if seat else None for seat in pairing.players]
    known = [each for each in lines if each]
    return DrawnPairing(
        lines, pairing.is_bye, bool(known) and not pairing.is_bye, without_markup(_spoken(known))
    )


def _spoken(lines: list[Line]) -> str:
    if not lines:
        return _("Both players are still to be decided.")
    if len(lines) == 1 and lines[0].through:
        return _("%(name)s has a bye.", name=lines[0].name)
    if len(lines) == 1:
        return _("%(name)s is waiting for an opponent.", name=lines[0].name)
    first, second = sorted(lines, key=lambda line: line.out)
    if first.through:
        return _("%(winner)s went through against %(loser)s.", winner=first.name, loser=second.name)
    if first.points is None or second.points is None:
        return versus(first.name, second.name)
    return _(
        "%(first)s v %(second)s: the score is %(wins)s to %(losses)s.",
        first=first.name,
        second=second.name,
        wins=first.points,
        losses=second.points,
    )
