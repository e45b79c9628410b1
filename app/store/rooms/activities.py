"""What a room has done, one activity after another. Each is a row that holds the game's value."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from sqlalchemy import bindparam, insert, select, update

from app.game.activities import KINDS, Activity
from app.store import clock
from app.store.database.documents import Document
from app.store.database.schema import activities, leagues, room_rounds, room_tables
from app.store.database.transaction import db
from app.store.rooms import locks
from app.store.rooms.rooms import Room

MAX_ACTIVITIES = 200

A = TypeVar("A", bound=Activity, covariant=True)


@dataclass(frozen=True, slots=True)
class StoredActivity(Generic[A]):
    """An activity, with its number in its room and the time that it began."""

    id: int
    room_id: str
    number: int
    started_at: int | None  # the first release did not note it
    activity: A


_DOCUMENTS = {name: Document(kind) for name, kind in KINDS.items()}
COLUMNS = activities.c["id", "room_id", "number", "started_at", "kind", "state"]
_IN_ROOM = select(*COLUMNS).where(activities.c.room_id == bindparam("room")).order_by(activities.c.number)
_at_tables = select(room_rounds.join(room_tables)).where(room_tables.c.activity_id == activities.c.id)
_in_league = select(leagues).where(leagues.c.activity_id == activities.c.id, leagues.c.played > 0)
_WITH_RESULTS = _IN_ROOM.where(_at_tables.exists() | _in_league.exists())
_NUMBERED = _IN_ROOM.where(activities.c.number == bindparam("number"))
_OF_KIND = _IN_ROOM.where(activities.c.kind == bindparam("kind"), activities.c.number < bindparam("before"))
_LAST_OF_KIND = _OF_KIND.order_by(None).order_by(activities.c.number.desc()).limit(1)
_NEVER = 2**31 - 1
_this_activity = activities.c.id == bindparam("activity")
_LOCK = select(*COLUMNS).where(_this_activity).with_for_update(key_share=True)
_SAVE = update(activities).where(_this_activity)


def from_row(
    id: int, room_id: str, number: int, started_at: int | None, kind: str, state: str
) -> StoredActivity[Any]:
    return StoredActivity(id, room_id, number, started_at, _DOCUMENTS[kind].loads(state))


def if_readable(*row: Any) -> Activity | None:
    """For pages outside its room, which a rival that was taken out must not break."""
    with suppress(msgspec.DecodeError):
        activity: Activity = from_row(*row).activity
        return activity
    return None


def of_room(room: Room) -> list[StoredActivity[Activity]]:
    return [from_row(*row) for row in db().execute(_IN_ROOM, {"room": room.id})]


def with_results(room_id: str) -> list[StoredActivity[Activity]]:
    """The activities in which a round has been played, at a table or in a league."""
    return [from_row(*row) for row in db().execute(_WITH_RESULTS, {"room": room_id})]


def of_kind(room: Room, kind: type[A]) -> list[StoredActivity[A]]:
    return [
        from_row(*row)
        for row in db().execute(_OF_KIND, {"room": room.id, "kind": kind.kind, "before": _NEVER})
    ]


def last_of_kind(room: Room, kind: type[A], before: int = _NEVER) -> StoredActivity[A] | None:
    row = db().execute(_LAST_OF_KIND, {"room": room.id, "kind": kind.kind, "before": before}).first()
    return from_row(*row) if row else None


def numbered(room: Room, number: int) -> StoredActivity[Activity] | None:
    if not 0 < number < _NEVER:
        return None
    row = db().execute(_NUMBERED, {"room": room.id, "number": number}).first()
    return from_row(*row) if row else None


def if_of_kind(stored: StoredActivity[Any] | None, kind: Callable[..., A]) -> StoredActivity[A] | None:
    return stored if stored and isinstance(stored.activity, kind) else None  # type: ignore[arg-type]


def lock(stored: StoredActivity[A]) -> StoredActivity[A]:
    """The activity as it stands once no other throw can change it."""
    return from_row(*db().execute(_LOCK, {"activity": stored.id}).one()) if locks.needed() else stored


def add(room: Room, number: int, activity: Activity) -> StoredActivity[Activity]:
    row = {"room_id": room.id, "number": number, "started_at": clock.now(), "kind": activity.kind}
    state = _DOCUMENTS[activity.kind].dumps(activity)
    return from_row(*db().execute(insert(activities).returning(*COLUMNS), row | {"state": state}).one())


def save(stored: StoredActivity[Activity], activity: Activity) -> None:
    db().execute(_SAVE, {"activity": stored.id, "state": _DOCUMENTS[activity.kind].dumps(activity)})
