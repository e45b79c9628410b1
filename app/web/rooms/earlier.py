"""What a room's activities have left to look at and download. No link leads to an empty file."""

from dataclasses import dataclass
from functools import lru_cache

from app.game.activities import Activity, AtTables, League, LineUp
from app.store.rooms import activities


@dataclass(frozen=True)
class Earlier:
    has_rounds: bool = False  # `results.csv` has rows
    has_class_data: bool = False  # and so has `class.csv`
    leagues: tuple[int, ...] = ()  # the numbers of those that have a `league.csv`, the newest first
    line_ups: tuple[int, ...] = ()  # and of those that ended with an order


def in_room(room_id: str) -> Earlier:
    played = activities.with_results(room_id)
    at_tables = [each.activity for each in played if isinstance(each.activity, AtTables)]
    leagues = [each for each in reversed(played) if isinstance(each.activity, League)]
    return Earlier(
        has_rounds=bool(at_tables),
        has_class_data=any(each.ended and each.shows_counts for each in at_tables),
        leagues=tuple(each.number for each in leagues if each.activity.ended),
        line_ups=tuple(each.number for each in reversed(played) if _has_order(each.activity)),
    )


def _has_order(activity: Activity) -> bool:
    return isinstance(activity, LineUp) and activity.ended and any(activity.order)


@lru_cache(maxsize=256)
def once_a_phase(room_id: str, _phase: int) -> Earlier:
    """For phones, which ask at every throw. Their links change only as an activity ends or is shown."""
    return in_room(room_id)
