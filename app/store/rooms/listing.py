"""What the list of a player's rooms says of each."""

from typing import NamedTuple

from sqlalchemy import func, select

from app.store.database import schema
from app.store.database.schema import activities, seats
from app.store.database.transaction import db
from app.store.rooms import rooms
from app.store.rooms.rooms import Room


class Listed(NamedTuple):
    room: Room
    players: int
    dated: (
        int | None
    )  # when its latest activity began, or else when it was made. The oldest rooms have neither


_id = schema.rooms.c.id
_players = select(func.count()).where(seats.c.room_id == _id, ~seats.c.removed, ~seats.c.vacated)
_last_start = select(func.max(activities.c.started_at)).where(activities.c.room_id == _id)
_dated = func.coalesce(_last_start.scalar_subquery(), func.nullif(schema.rooms.c.moved_at, 0))
_FACTS = select(_id, _players.scalar_subquery(), _dated)


def of_player(player: str) -> list[Listed]:
    """The rooms that they host or have a seat in, newest first."""
    theirs = {room.id: room for room in rooms.of_player(player)}
    facts = {id: (players, dated) for id, players, dated in db().execute(_FACTS.where(_id.in_(theirs)))}
    listed = [Listed(room, *facts[id]) for id, room in theirs.items() if id in facts]
    return sorted(listed, key=lambda each: each.dated or 0, reverse=True)
