"""Each player's program: its key, when it last called, and what it is playing."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, exists, insert, select, update

from app.game.practice import Practising
from app.store import clock
from app.store.database.schema import players, programs
from app.store.database.transaction import db, execute_for_each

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
# The sweep deletes a program some time after its player.
_has_player = exists().where(players.c.id == programs.c.player, players.c.expires_at > bindparam("now"))
_BY_KEY = select(*_COLUMNS).where(programs.c.key == bindparam("key"), _has_player)
_HEARD = select(programs.c.side, programs.c.called_at).where(programs.c.league_id == bindparam("league"))
_LOCK = _BY_KEY.with_for_update(key_share=True)
_CHANGE = update(programs).where(programs.c.player == bindparam("owner"))


def key_of(player: str) -> str | None:
    key: str | None = db().scalar(select(programs.c.key).where(programs.c.player == player))
    return key


def poll_key_of(player: str) -> str | None:
    key: str | None = db().scalar(select(programs.c.poll_key).where(programs.c.player == player))
    return key


def replace_key(player: str) -> None:
    new = {"key": secrets.token_hex(16), "called_at": 0}
    if not db().execute(_CHANGE, new | {"owner": player}).rowcount:
        first = {"player": player, "poll_key": secrets.token_hex(8), "copy": 0, "series": 0, "played_at": 0}
        db().execute(insert(programs), new | first | {"side": 0})


def by_key(key: str) -> Program | None:
    row = db().execute(_BY_KEY, {"key": key, "now": clock.now()}).first()
    return Program(*row) if row else None


def lock(key: str) -> Program | None:
    row = db().execute(_LOCK, {"key": key, "now": clock.now()}).first()
    return Program(*row) if row else None


def of_players(owners: Sequence[str], *, locked: bool = False) -> dict[str, Program]:
    theirs = select(*_COLUMNS).where(programs.c.player.in_(owners)).order_by(programs.c.player)
    return {row[0]: Program(*row) for row in db().execute(theirs.with_for_update() if locked else theirs)}


def heard_in(league_id: str) -> dict[int, int]:
    """When each of a league's programs last called, by its side."""
    return dict(db().execute(_HEARD, {"league": league_id}).all())


def enter(league_id: str, by_side: Mapping[int, Program]) -> None:
    league = {"league_id": league_id, "practice": None}
    own = [{"owner": each.player, "series": each.series + 1, "side": side} for side, each in by_side.items()]
    execute_for_each(_CHANGE, [league | each for each in own])


def change(program: Program, **columns: object) -> Program:
    db().execute(_CHANGE, {"owner": program.player, **columns})
    return program._replace(**columns)  # type: ignore[arg-type]


def note_goodbye(program: Program) -> None:
    """Note that this copy was told to end, so that no league waits for it."""
    db().execute(_CHANGE.where(programs.c.copy == program.copy), {"owner": program.player, "called_at": 0})
