"""Everything that a room has played, as one table."""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import select

from app.store import tables
from app.store.rooms import activities, matches, seats
from app.store.rooms.activities import Activity
from app.store.rooms.matches import RoomMatch
from app.store.rooms.rooms import Room
from app.store.transaction import db

COLUMNS = (
    "activity_number",
    "activity",
    "match",
    "player",
    "opponent",
    "round",
    "gesture",
    "opponent_gesture",
    "outcome",
    "randomised",
)

# A side, then that side's last five columns.
_Line = tuple[int, list[object]]


def rows(room: Room) -> Iterator[tuple[object, ...]]:
    """A row per player per finished round, and one per player for a forfeited match."""
    everyone = seats.everyone(room)
    for activity in activities.of_room(room):
        rounds = _rounds_by_match(activity)
        for number, match in enumerate(matches.of_activity(activity), 1):
            names = [*(everyone[seat_id].nickname for seat_id in match.seats), activity.computer.label]
            for side, rest in rounds[match.id] + _forfeit(match):
                yield (activity.number, activity.kind, number, names[side], names[1 - side], *rest)


def _rounds_by_match(activity: Activity) -> dict[int, list[_Line]]:
    round = tables.match_rounds.c
    played = (
        select(*round["match_id", "side", "number", "gesture", "opponent_gesture", "outcome", "randomised"])
        .join(tables.matches)
        .where(tables.matches.c.activity_id == activity.id)
        .order_by(round.number, round.side)
    )
    by_match = defaultdict(list)
    for match_id, side, *rest in db().execute(played):
        by_match[match_id].append((side, rest))
    return by_match


def _forfeit(match: RoomMatch) -> list[_Line]:
    if match.forfeited_by is None:
        return []
    unplayed = match.versus.match.score.total + 1
    return [
        (side, [unplayed, "", "", "loss" if side == match.forfeited_by else "win", False]) for side in (0, 1)
    ]
