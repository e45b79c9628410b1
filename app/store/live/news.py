"""The counters that polls compare. They only rise, so a sum changes whenever one of its parts does.

Each kind of poll has a `Source`, which reads hundreds at once in a single statement.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, TypeVarTuple

import msgspec
from sqlalchemy import BindParameter, Connection, Row, Select, Text, bindparam, cast, func, select

from app.store import clock
from app.store.database.schema import (
    activities,
    challenges,
    device_links,
    duels,
    leagues,
    practices,
    programs,
    rooms,
    seats,
)
from app.store.database.transaction import db

MOST_WATCHED_DUELS = 20
KEYS_AT_ONCE = 512

T = TypeVar("T")
Columns = TypeVarTuple("Columns")
# A function that reads counters by their keys. It leaves out what has expired or was deleted.
Source = Callable[[Connection, Sequence[str]], Mapping[str, T]]

_keys: BindParameter[Sequence[str]] = bindparam("keys", expanding=True)
_now = bindparam("now", type_=rooms.c.expires_at.type)
# The seats' versions as one JSON text. It is read many times a second, and 500 rows cost ten times as much.
_seat = '"' + cast(seats.c.id, Text) + '":' + cast(seats.c.version, Text)
_seats = select(func.aggregate_strings(_seat, ",")).where(seats.c.room_id == rooms.c.id).scalar_subquery()
_decode_seats = msgspec.json.Decoder(dict[int, int]).decode
_ROOMS = select(rooms.c.id, rooms.c.code, rooms.c.version, rooms.c.phase, rooms.c.progress, _seats).where(
    rooms.c.id.in_(_keys), rooms.c.expires_at > _now
)
_SEATS_TOTAL = select(func.sum(seats.c.version)).where(seats.c.room_id == bindparam("room"))


@dataclass(frozen=True)
class RoomCounters:
    code: str
    version: int
    phase: int
    progress: int
    seats: Mapping[int, int]  # each seat's version, by its id

    @cached_property
    def total(self) -> int:
        return self.version + sum(self.seats.values())


def of_rooms(connection: Connection, ids: Sequence[str]) -> dict[str, RoomCounters]:
    return {
        id: RoomCounters(code, version, phase, progress, _decode_seats(f"{{{versions or ''}}}"))
        for id, code, version, phase, progress, versions in _rows(connection, _ROOMS, ids)
    }


def of_duel_lists(connection: Connection, lists: Sequence[str]) -> dict[str, int]:
    """The sum of the versions in each list. A list is some duels' codes, with commas between them."""
    codes = {key: key.split(",")[:MOST_WATCHED_DUELS] for key in lists}
    versions = of_duels(connection, list({code for listed in codes.values() for code in listed}))
    whole = {key: listed for key, listed in codes.items() if versions.keys() >= set(listed)}
    return {key: sum(versions[code] for code in listed) for key, listed in whole.items()}


def size_of(counters: object) -> int:
    """How many counters were read for this."""
    return len(counters.seats) if isinstance(counters, RoomCounters) else 1


def latest_practice(poll_key: str) -> int:
    return of_practices(db(), [poll_key]).get(poll_key, 0)


def seats_total(room_id: str) -> int:
    return db().scalar(_SEATS_TOTAL, {"room": room_id}) or 0


def _counted_by(keys_and_counts: Select[str, int]) -> Source[int]:
    return lambda connection, keys: dict(_rows(connection, keys_and_counts, keys))


def _rows(
    connection: Connection, statement: Select[*Columns], keys: Sequence[str]
) -> Iterator[Row[*Columns]]:
    for first in range(0, len(keys), KEYS_AT_ONCE):
        batch = list(keys[first : first + KEYS_AT_ONCE])
        # The drivers keep a statement for each length of list, so a key is repeated up to a power of two.
        batch += batch[:1] * (2 ** (len(batch) - 1).bit_length() - len(batch))
        yield from connection.execute(statement, {"keys": batch, "now": clock.now()}).all()


of_duels = _counted_by(
    select(duels.c.code, duels.c.version).where(duels.c.code.in_(_keys), duels.c.expires_at > _now)
)
of_challenges = _counted_by(
    select(challenges.c.code, challenges.c.version).where(
        challenges.c.code.in_(_keys), challenges.c.expires_at > _now
    )
)
of_device_links = _counted_by(
    select(device_links.c.token_hash, device_links.c.expires_at).where(
        device_links.c.token_hash.in_(_keys), device_links.c.expires_at > _now
    )
)
# For programs that wait: for the others' throws, or for a league to begin.
of_leagues = _counted_by(
    select(leagues.c.id, leagues.c.played + rooms.c.phase)
    .select_from(leagues.join(activities).join(rooms))
    .where(leagues.c.id.in_(_keys))
)
of_programs = _counted_by(
    select(programs.c.player, programs.c.copy + programs.c.series).where(programs.c.player.in_(_keys))
)
# For a player's page of bots, while their program practises.
of_practices = _counted_by(
    select(programs.c.poll_key, func.coalesce(func.max(practices.c.number), 0))
    .outerjoin_from(programs, practices, practices.c.player == programs.c.player)
    .where(programs.c.poll_key.in_(_keys))
    .group_by(programs.c.poll_key)
)
