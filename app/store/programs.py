"""Each player's program: its key, when it last called, and what it is playing."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select, update

from app.game.programs.practising import Practising
from app.store import clock
from app.store.schema import programs
from app.store.transaction import db

# A program is there if it has called this lately.
HEARD_FOR_MS = 10_000


class Program(NamedTuple):
    player: str
    copy: int
    series: int
    called_at: int
    played_at: int
    league_id: str | None  # its latest series is that league, or else
    side: int
    practice: Practising | None  # this Practice, unless that was skipped

    @property
    def counter(self) -> int:
        return self.copy + self.series

    @property
    def is_there(self) -> bool:
        return clock.milliseconds() - self.called_at <= HEARD_FOR_MS


_COLUMNS = [programs.c[name] for name in Program._fields]
_BY_KEY = select(*_COLUMNS).where(programs.c.key == bindparam("key"))
_LOCK = _BY_KEY.with_for_update(key_share=True)
_CHANGE = update(programs).where(programs.c.player == bindparam("owner"))


def key_of(player: str) -> str | None:
    key: str | None = db().scalar(select(programs.c.key).where(programs.c.player == player))
    return key


def replace_key(player: str, once: str | None) -> None:
    """Give the player a new key, unless the form with this `once` has just done so."""
    last = db().execute(select(programs.c.once).where(programs.c.player == player)).first()
    new = {"key": secrets.token_hex(16), "once": once, "called_at": 0}
    if last is None:
        db().execute(
            insert(programs), new | {"player": player, "copy": 0, "series": 0, "played_at": 0, "side": 0}
        )
    elif once is None or once != last.once:
        db().execute(_CHANGE, new | {"owner": player})


def by_key(key: str) -> Program | None:
    row = db().execute(_BY_KEY, {"key": key}).first()
    return Program(*row) if row else None


def lock(key: str) -> Program | None:
    row = db().execute(_LOCK, {"key": key}).first()
    return Program(*row) if row else None


def of_players(players: Sequence[str], *, locked: bool = False) -> dict[str, Program]:
    theirs = select(*_COLUMNS).where(programs.c.player.in_(players)).order_by(programs.c.player)
    return {row[0]: Program(*row) for row in db().execute(theirs.with_for_update() if locked else theirs)}


def change(program: Program, **columns: object) -> Program:
    db().execute(_CHANGE, {"owner": program.player, **columns})
    return program._replace(**columns)  # type: ignore[arg-type]


def note_goodbye(program: Program) -> None:
    """Note that this copy was told to end, so that no league waits for it."""
    db().execute(_CHANGE.where(programs.c.copy == program.copy), {"owner": program.player, "called_at": 0})
