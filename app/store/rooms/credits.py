"""What a seat has done in an activity, besides throwing: a prediction, an answer, or Practice."""

from typing import NamedTuple

from sqlalchemy import bindparam, select

from app.store.database.schema import credits
from app.store.database.transaction import db, insert_or_update


class Done(NamedTuple):
    prediction: str | None = None
    answers: int = 0
    answer_right: bool | None = None
    rivals_beaten: int | None = None
    practised_at: int | None = None


_ALL = select(credits.c.seat_id, *credits.c[Done._fields]).where(
    credits.c.activity_id == bindparam("activity")
)
_ONE = _ALL.where(credits.c.seat_id == bindparam("seat"))


def of_seat(activity_id: int, seat_id: int) -> Done:
    row = db().execute(_ONE, {"activity": activity_id, "seat": seat_id}).first()
    return Done(*row[1:]) if row else Done()


def by_seat(activity_id: int) -> dict[int, Done]:
    return {seat: Done(*done) for seat, *done in db().execute(_ALL, {"activity": activity_id})}


def note(activity_id: int, seat_id: int, **columns: object) -> None:
    insert_or_update(credits, {"activity_id": activity_id, "seat_id": seat_id}, columns)
