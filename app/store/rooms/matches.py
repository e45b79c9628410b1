"""The matches of an activity, and their finished rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from sqlalchemy import bindparam, insert, or_, select, update

from app.game.computer import SealedThrow
from app.game.match import Round, Throw
from app.game.rules import Gesture
from app.game.versus import Versus
from app.store.rooms import seats
from app.store.rooms.activities import Activity
from app.store.tables import match_rounds, matches
from app.store.transaction import db


@dataclass(frozen=True, slots=True)
class RoomMatch:
    id: int
    activity_id: int
    first_seat: int
    second_seat: int | None  # None is the computer
    place: int | None
    open: bool
    forfeited_by: int | None
    coin_toss: bool
    versus: Versus
    sealed: SealedThrow | None
    revealed: SealedThrow | None

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.first_seat,) if self.second_seat is None else (self.first_seat, self.second_seat)

    @property
    def awaited(self) -> list[int]:
        """The seats that still have to throw this round."""
        return [seat for side, seat in enumerate(self.seats) if self.open and self.versus.awaits(side)]

    def side_of(self, seat_id: int) -> int:
        return self.seats.index(seat_id)


@dataclass(frozen=True, slots=True)
class NewMatch:
    first_seat: int
    second_seat: int | None
    versus: Versus
    place: int | None = None
    sealed: SealedThrow | None = None


_ALL = select(*(matches.c[field.name] for field in fields(RoomMatch)))
_theirs = or_(matches.c.first_seat == bindparam("seat"), matches.c.second_seat == bindparam("seat"))
_LAST_TWO = _ALL.where(_theirs).order_by(matches.c.id.desc()).limit(2)
_OF_ACTIVITY = _ALL.where(matches.c.activity_id == bindparam("activity")).order_by(matches.c.id)
_SAVE = update(matches).where(matches.c.id == bindparam("match"))
_ADD_ROUND = insert(match_rounds)


def start(activity: Activity, new: Sequence[NewMatch], *, same_round: bool = False) -> None:
    """A new match outdates its players' open forms, unless it carries on the round that they were in."""
    if not new:
        return
    common = {"activity_id": activity.id, "open": True, "coin_toss": False}
    rows = [{field.name: getattr(match, field.name) for field in fields(NewMatch)} | common for match in new]
    db().execute(insert(matches), rows)
    players = [seat for match in new for seat in (match.first_seat, match.second_seat) if seat is not None]
    seats.touch(players, new_turn=() if same_round else players)


def last_two(seat_id: int) -> list[RoomMatch]:
    """The seat's latest match, then the one before."""
    return [RoomMatch(*row) for row in db().execute(_LAST_TWO, {"seat": seat_id})]


def being_played_by(seat_id: int) -> RoomMatch | None:
    return next((match for match in last_two(seat_id) if match.open), None)


def of_activity(activity: Activity) -> list[RoomMatch]:
    return [RoomMatch(*row) for row in db().execute(_OF_ACTIVITY, {"activity": activity.id})]


def throw(match: RoomMatch, seat_id: int, throw: Throw) -> Versus:
    """The match after this throw and, against the computer, its sealed one. Nothing is saved yet."""
    versus = match.versus.throw(match.side_of(seat_id), throw)
    return versus.throw(1, Throw(match.sealed.gesture)) if match.sealed else versus


def save(match: RoomMatch, versus: Versus, thrower: int, **computer: object) -> bool:
    """Keep a throw, and say whether it finished a round."""
    db().execute(_SAVE, {"match": match.id, "versus": versus, "open": not versus.match.over, **computer})
    seats.touch(match.seats, new_turn=[thrower])
    number = versus.match.score.total
    if number == match.versus.match.score.total:
        return False
    rounds = [versus.match.seen_by(side).recent[-1] for side in range(len(match.seats))]
    rows = [
        {
            "match_id": match.id,
            "number": number,
            "side": side,
            "gesture": round.you,
            "opponent_gesture": round.them,
            "outcome": round.outcome,
            "randomised": round.you_randomised,
        }
        for side, round in enumerate(rounds)
    ]
    db().execute(_ADD_ROUND, rows)
    return True


def close(match: RoomMatch, forfeited_by: int | None = None, coin_toss: bool = False) -> None:
    ending = {"open": False, "forfeited_by": forfeited_by, "coin_toss": coin_toss, "learner": None}
    db().execute(_SAVE, {"match": match.id, **ending})
    seats.touch(match.seats)


def rounds_of(activity: Activity, seat_id: int) -> list[Round]:
    on_their_side = or_(
        (match_rounds.c.side == 0) & (matches.c.first_seat == seat_id),
        (match_rounds.c.side == 1) & (matches.c.second_seat == seat_id),
    )
    played = (
        select(match_rounds.c.gesture, match_rounds.c.opponent_gesture, match_rounds.c.randomised)
        .join(matches)
        .where(_theirs, matches.c.activity_id == activity.id, on_their_side)
        .order_by(match_rounds.c.match_id, match_rounds.c.number)
    )
    found = db().execute(played, {"seat": seat_id})
    return [Round(Gesture(you), Gesture(them), randomised) for you, them, randomised in found]
