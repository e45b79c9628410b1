"""Who would enter a room's league, and beginning it with them."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, cast

from sqlalchemy import Row, and_, bindparam, func, select

from app.game.activities import Changes, League
from app.game.activities.league import HOUSE, Entrant, Kind
from app.game.bots import Bot
from app.game.league.round_robin import RoundRobin
from app.game.pretend import students
from app.store import clock, programs
from app.store.database.schema import activities, bots, rooms
from app.store.database.schema import seats as seat_rows
from app.store.database.transaction import db
from app.store.league import leagues
from app.store.programs import Program
from app.store.rooms import activities as stored_activities
from app.store.rooms import counters, credits, play, seats
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import UNEXPIRED, Room
from app.store.rooms.seats import Seat

MOST_LEAGUES = 50


class Candidate(NamedTuple):
    """A seated player, with whatever they could enter now."""

    seat: Seat
    program: Program | None
    bot: Bot | None

    @property
    def kind(self) -> Kind | None:
        return Kind.PROGRAM if self.program else Kind.BUILT if self.bot else None


class SeatOfPlayer(NamedTuple):
    id: int
    nickname: str
    away: bool
    room_code: str
    league: League | None  # the room's latest activity, if that is one
    activity_id: int | None


_present = ~seat_rows.c.removed & ~seat_rows.c.vacated
_IN_ROOM = (
    select(seat_rows.c.player, bots.c.bot, *seats.COLUMNS)
    .outerjoin_from(seat_rows, bots, bots.c.player == seat_rows.c.player)
    .where(seat_rows.c.room_id == bindparam("room"), _present, ~seat_rows.c.away)
    .order_by(seat_rows.c.id)
)
_other = activities.alias()
_latest_number = select(func.max(_other.c.number)).where(_other.c.room_id == rooms.c.id).scalar_subquery()
_latest_league = and_(
    activities.c.room_id == rooms.c.id,
    activities.c.number == _latest_number,
    activities.c.kind == League.kind,
)
_SEATS_OF = (
    select(seat_rows.c.id, seat_rows.c.nickname, seat_rows.c.away, rooms.c.code, *stored_activities.COLUMNS)
    .select_from(seat_rows.join(rooms).outerjoin(activities, _latest_league))
    .where(seat_rows.c.player == bindparam("player"), _present, UNEXPIRED)
    .order_by(seat_rows.c.id.desc())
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
    id = leagues.add(stored, league, RoundRobin.draw([*(each.bot for each in entered), *HOUSE], rng))
    programs.enter(id, {side: each.program for side, each in enumerate(entered) if each.program})
    play.apply(stored, Changes(league))
    counters.tell_everyone(stored.room_id)


def seats_of(player: str) -> list[SeatOfPlayer]:
    """The player's seats in all their rooms, the newest first."""
    rows: Sequence[Any] = db().execute(_SEATS_OF, {"player": player, "now": clock.now()}).all()
    return [
        SeatOfPlayer(
            id,
            nickname,
            away,
            code,
            cast(League | None, stored_activities.if_readable(*league)) if league[0] else None,
            league[0],
        )
        for id, nickname, away, code, *league in rows
    ]


def note_change(player: str) -> None:
    """Tell the pages of the player's leagues that they may now enter another bot."""
    # In order of code, as `leave_all` does, or the two could deadlock.
    for seat in sorted(seats_of(player), key=lambda seat: seat.room_code):
        if seat.league:
            counters.redraw_seat(seat.id)


def note_practice(player: str, beaten: int) -> None:
    """Give credit in each of the player's leagues whose entries are open, if this is their best there."""
    for seat in sorted(seats_of(player), key=lambda seat: seat.room_code):
        if seat.league and seat.league.is_open and seat.activity_id:
            best = credits.of_seat(seat.activity_id, seat.id).rivals_beaten
            if best is None or beaten > best:
                counters.redraw_seat(seat.id)
                credits.note(seat.activity_id, seat.id, rivals_beaten=beaten, practised_at=clock.now())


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
