"""Who would enter a room's league, and beginning it with them."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, func, select

from app.game.activities import Changes, League
from app.game.activities.league import HOUSE, Entrant, Kind
from app.game.bot import Bot
from app.game.league.round_robin import RoundRobin
from app.game.pretend import students
from app.store import clock, programs
from app.store.leagues import leagues
from app.store.programs import Program
from app.store.rooms import counters, play, seats
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import UNEXPIRED, Room
from app.store.rooms.seats import Seat
from app.store.schema import activities, bots, rooms
from app.store.schema import seats as seat_rows
from app.store.transaction import db

MOST_LEAGUES = 50


class Candidate(NamedTuple):
    """A seated player, with whatever they could enter now."""

    seat: Seat
    program: Program | None
    bot: Bot | None

    @property
    def kind(self) -> Kind | None:
        return Kind.PROGRAM if self.program else Kind.BUILT if self.bot else None


_present = ~seat_rows.c.removed & ~seat_rows.c.vacated
_IN_ROOM = (
    select(seat_rows.c.player, bots.c.bot, *seats.COLUMNS)
    .outerjoin_from(seat_rows, bots, bots.c.player == seat_rows.c.player)
    .where(seat_rows.c.room_id == bindparam("room"), _present, ~seat_rows.c.away)
    .order_by(seat_rows.c.id)
)
_latest_kind = (
    select(activities.c.kind).where(activities.c.room_id == rooms.c.id).order_by(activities.c.number.desc())
)
_AT_LEAGUES = (
    select(seat_rows.c.id, rooms.c.code)
    .join_from(seat_rows, rooms)
    .where(seat_rows.c.player == bindparam("player"), _present, UNEXPIRED)
    .where(_latest_kind.limit(1).scalar_subquery() == League.kind)
    .order_by(seat_rows.c.id)
)


def of_room(room: Room, *, locked: bool = False) -> list[Candidate]:
    """Everyone who is not away. Their programs can be `locked`, so that no other league takes them."""
    return _candidates(db().execute(_IN_ROOM, {"room": room.id}).all(), locked)


def of_seat(room: Room, seat: Seat) -> Candidate:
    rows = db().execute(_IN_ROOM.where(seat_rows.c.id == seat.id), {"room": room.id}).all()
    return next(iter(_candidates(rows, locked=False)), Candidate(seat, None, None))


def begin(stored: StoredActivity[League], league: League, entered: list[Candidate], rng: Random) -> None:
    """Fix the entries, each of which has a `kind`. Nothing is played yet."""
    league = league.begin(Entrant(each.kind, each.seat.id) for each in entered if each.kind)
    own_bots = [None if each.program else each.bot for each in entered]
    id = leagues.add(stored, league, RoundRobin.draw([*own_bots, *HOUSE], rng))
    for side, each in enumerate(entered):
        if each.program:
            programs.change(
                each.program, series=each.program.series + 1, league_id=id, side=side, practice=None
            )
    play.apply(stored, Changes(league))
    counters.tell_everyone(stored.room_id)


def rooms_of(player: str) -> dict[int, str]:
    """The codes of the player's rooms whose latest activity is a league, by their seat there."""
    return dict(db().execute(_AT_LEAGUES, {"player": player, "now": clock.now()}).all())


def note_change(player: str) -> None:
    """Tell the pages of the player's leagues that they may now enter another bot."""
    codes = rooms_of(player)
    for seat_id in sorted(codes, key=codes.__getitem__):  # as `leave_all` does, or the two could deadlock
        counters.redraw_seat(seat_id)


def count(room: Room) -> int:
    held = select(func.count()).where(activities.c.room_id == room.id, activities.c.kind == League.kind)
    return db().execute(held).scalar_one()


def _candidates(rows: Sequence[Row[*tuple[Any, ...]]], locked: bool) -> list[Candidate]:
    there = [
        each
        for each in programs.of_players([row[0] for row in rows], locked=locked).values()
        if each.is_there
    ]
    last_leagues = {id: leagues.by_id(id) for id in {program.league_id for program in there}}
    free = {
        program.player: program
        for program in there
        if not ((last := last_leagues[program.league_id]) and last.has_playing(program.side))
    }
    seated = [Candidate(Seat(*seat), free.get(player), bot) for player, bot, *seat in rows]
    return [each._replace(bot=students.bot(each.seat.id)) if each.seat.pretend else each for each in seated]
