"""What a room does, one thing after another."""

from dataclasses import dataclass, fields
from enum import StrEnum

from sqlalchemy import bindparam, insert, select, update

from app.game.computer import Opponent
from app.store.rooms import rooms
from app.store.rooms.rooms import Room
from app.store.tables import activities, matches
from app.store.transaction import db


class Kind(StrEnum):
    EXPERIMENT = "experiment"
    KNOCKOUT = "knockout"


@dataclass(frozen=True, slots=True)
class Activity:
    id: int
    room_id: str
    number: int
    kind: str
    rounds: int | None
    opponent: str | None
    ended: bool

    @property
    def computer(self) -> Opponent:
        """Who plays those without a classmate."""
        return Opponent.LEARNER if self.opponent == Opponent.LEARNER else Opponent.RANDOM


_columns = [activities.c[field.name] for field in fields(Activity)]
_IN_ROOM = select(*_columns).where(activities.c.room_id == bindparam("room"))
_LATEST = _IN_ROOM.order_by(activities.c.number.desc()).limit(1)


def latest(room: Room) -> Activity | None:
    row = db().execute(_LATEST, {"room": room.id}).first()
    return Activity(*row) if row else None


def of_room(room: Room) -> list[Activity]:
    return [Activity(*row) for row in db().execute(_IN_ROOM.order_by(activities.c.number), {"room": room.id})]


def is_under_way(activity: Activity | None) -> bool:
    """Whether starting another would cut this one short."""
    if activity is None or activity.ended:
        return False
    states = set(db().scalars(select(matches.c.open).where(matches.c.activity_id == activity.id).distinct()))
    # With no matches at all, it was started early and is waiting for its players.
    return states != {False}


def begin(room: Room, kind: Kind, **details: object) -> Activity:
    previous = latest(room)
    if previous and not previous.ended:
        end(previous)
    row = {"room_id": room.id, "number": previous.number + 1 if previous else 1, "kind": kind, "ended": False}
    rooms.change_phase(room.id)
    return Activity(*db().execute(insert(activities).returning(*_columns), row | details).one())


def end(activity: Activity) -> None:
    db().execute(update(activities).where(activities.c.id == activity.id).values(ended=True))
    unfinished = (matches.c.activity_id == activity.id) & matches.c.open
    db().execute(update(matches).where(unfinished).values(open=False, learner=None))
    rooms.change_phase(activity.room_id)
