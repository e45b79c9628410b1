"""Each player's latest try in each slot: the ladder, the daily rival, or a challenge's code."""

from dataclasses import replace

from sqlalchemy import bindparam, delete, insert, select, update

from app.game.tries import Try
from app.store.database.schema import tries
from app.store.database.transaction import db

LADDER, DAILY = "ladder", "daily"

_this_try = (tries.c.player == bindparam("whose")) & (tries.c.slot == bindparam("wanted"))
_FIND = select(tries.c.state, tries.c.match_number).where(_this_try)
_SAVE = update(tries).where(_this_try)


def find(player: str, slot: str) -> Try | None:
    state, match_number = db().execute(_FIND, {"whose": player, "wanted": slot}).first() or (None, None)
    return replace(state, match_number=match_number) if state else None


def start(player: str, slot: str, try_: Try) -> None:
    db().execute(delete(tries).where(_this_try), {"whose": player, "wanted": slot})
    challenge = None if slot in (LADDER, DAILY) else slot
    db().execute(insert(tries), {"player": player, "slot": slot, "challenge": challenge, "state": try_})


def save(player: str, slot: str, try_: Try) -> None:
    db().execute(_SAVE, {"whose": player, "wanted": slot, "state": try_, "match_number": try_.match_number})
