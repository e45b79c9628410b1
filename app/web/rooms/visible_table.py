"""A table from one of its chairs, without anyone else's hidden throw."""

from dataclasses import dataclass

from app.game.computer import SealedThrow
from app.game.match import Match, Score
from app.game.rules import Gesture, Outcome
from app.game.table import Result, Table
from app.game.versus import VisibleMatch
from app.web.rooms.names import Names


@dataclass(frozen=True)
class PlaySoFar:
    score: Score
    outcomes: list[Outcome]
    rounds: int | None
    over: bool


@dataclass(frozen=True)
class Pile:
    """Those who threw one gesture."""

    gesture: Gesture
    count: int
    names: list[str]


@dataclass(frozen=True)
class VisibleTable:
    visible: VisibleMatch
    so_far: PlaySoFar
    them: str | None  # at a table of two
    last: Result | None
    last_met: str | None  # where the last throw met just one other
    piles: list[Pile]  # where it met several
    seal: str | None
    revealed: SealedThrow | None


def named_at(table: Table, seat: int) -> list[int | None]:
    """The seats whose names this player's `VisibleTable` needs."""
    across, recent = table.across_from(seat), table.chair_of(seat).recent
    named = [across.seat] if across else []
    if recent and recent[-1].against:
        return [*named, recent[-1].partner]
    return [*named, *(thrower for thrower, _ in table.shown.throws)] if table.shown else named


def seen_from(table: Table, seat: int, match: Match, names: Names) -> VisibleTable:
    """The table as this seat may see it. `match` gives the length and the rules of play."""
    own, across = table.chair_of(seat), table.across_from(seat)
    told, last = own.told_as(match), own.recent[-1] if own.recent else None
    return VisibleTable(
        visible=VisibleMatch(
            match=told,
            you_threw=own.hidden is not None,
            they_threw=bool(across and across.hidden),
            your_gesture=own.hidden.gesture if own.hidden else None,
        ),
        so_far=PlaySoFar(own.score, [result.outcome for result in own.recent], match.rounds, told.over),
        them=names(across.seat) if across else None,
        last=last,
        last_met=names(last.partner) if last and last.against else None,
        piles=_piles(table, match, names) if last and not last.against else [],
        seal=across.sealed.seal if across and across.sealed and table.open else None,
        revealed=across.revealed if across else None,
    )


def _piles(table: Table, match: Match, names: Names) -> list[Pile]:
    if table.shown is None:
        return []
    counts, throws = table.shown.counts, table.shown.throws
    return [
        Pile(gesture, counts[gesture], [names(seat) for seat, thrown in throws if thrown is gesture])
        for gesture in match.rules.gestures
        if gesture in counts
    ]
