"""Whom an activity is waiting for, so that the host can forfeit the absent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from app.game.activities import Activity
from app.game.table import Table
from app.store.rooms.seats import Seat

MOST_LISTED = 64

Seated = list[tuple[Seat, Table]]


@dataclass(frozen=True)
class Player:
    seat: Seat
    awaited: bool
    late: bool  # someone at their table has thrown, and is waiting


@dataclass(frozen=True)
class WaitingFor:
    awaited: list[Seat]
    late: list[Seat]
    listed: list[Player]


def seated_among(players: Iterable[Seat], by_seat: Mapping[int, Table]) -> Seated:
    """Each player who has a table, with it. They stay in order, so that the host's buttons hold still."""
    return [(seat, by_seat[seat.id]) for seat in players if seat.id in by_seat]


def is_under_way(activity: Activity, seated: Seated) -> bool:
    return activity.is_under_way([table for _, table in seated])


def still_playing(activity: Activity, seated: Seated) -> list[Player]:
    open_tables = {table.id: table for _, table in seated if activity.is_playing(table)}
    awaited = {seat for table in open_tables.values() for seat in table.awaited}
    late = {seat for table in open_tables.values() for seat in table.late}
    return [
        Player(seat, seat.id in awaited, seat.id in late) for seat, table in seated if table.id in open_tables
    ]


def of(activity: Activity, seated: Seated) -> WaitingFor | None:
    playing = still_playing(activity, seated)
    late = [player for player in playing if player.late]
    if not playing:
        return None
    return WaitingFor(
        awaited=[player.seat for player in playing if player.awaited],
        late=[player.seat for player in late],
        listed=playing if len(playing) <= MOST_LISTED else late[:MOST_LISTED],
    )
