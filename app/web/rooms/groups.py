"""A group of friends, who run their line-ups from their phones and wait for nobody for long."""

from dataclasses import dataclass

from app.store.rooms import rooms, seats, tables
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web.rooms import invites
from app.web.rooms.projector import Interruption, interruption

# How long a group stands still before anyone may do what its creator can do at once.
PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class GroupPage:
    link: str
    players: list[Seat]  # who would be in the next line-up
    away: list[Seat]
    latest_number: int
    can_start: bool
    awaited: list[Seat]  # whom the viewer is waiting for
    wait: int  # seconds until the viewer may go on without them, or start without the creator
    interruption: Interruption | None


def runs_itself(visit: Visit) -> bool:
    """Whether this is a group that needs no projector. Most activities are run from there."""
    return visit.room.is_group and (visit.latest is None or visit.latest.activity.runs_from_phones)


def seconds_to_wait(room: Room) -> int:
    return 0 if room.hosted else max(0, PATIENCE_SECONDS - rooms.seconds_still(room))


def seen_by(visit: Visit, seat: Seat) -> GroupPage:
    room, latest, present = visit.room, visit.latest, seats.present(visit.room)
    under_way, awaited = latest is not None and not latest.activity.ended, _awaited_by(visit, seat)
    wait = seconds_to_wait(room) if awaited or not latest else 0
    return GroupPage(
        link=invites.link(room),
        players=[each for each in present if not each.away],
        away=[each for each in present if each.away],
        latest_number=latest.number if latest else 0,
        can_start=not under_way and not wait,
        awaited=[each for each in present if each.id in awaited],
        wait=wait,
        interruption=interruption() if under_way and room.hosted else None,
    )


def _awaited_by(visit: Visit, seat: Seat) -> set[int]:
    """Those at the player's table, once the player has thrown. With no more to throw, those at any table."""
    if visit.latest is None or visit.latest.activity.ended:
        return set()
    own = visit.table
    watched = [own] if own and own.open else tables.of_activity(visit.latest.id)
    awaited = {each for table in watched for each in table.awaited}
    return set() if seat.id in awaited else awaited
