"""Duels: a row each."""

from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import bindparam, insert, or_, select, update

from app.game.duels import Duel
from app.store import clock
from app.store.database.schema import duels
from app.store.database.transaction import db

IDLE_DAYS = 30
# How many of a player's duels one page reads, however many they have.
PAGE = 20

_columns = (
    duels.c.code,
    duels.c.first_player,
    duels.c.second_player,
    duels.c.version,
    duels.c.state,
    duels.c.expires_at,
)
_unexpired = duels.c.expires_at > bindparam("now")
_this_duel = (duels.c.code == bindparam("wanted")) & _unexpired
_FIND = select(*_columns).where(_this_duel)
_LOCK = update(duels).where(_this_duel).values(expires_at=bindparam("renewed")).returning(*_columns)
_SAVE = update(duels).where(duels.c.code == bindparam("wanted"))
_theirs = or_(duels.c.first_player == bindparam("player"), duels.c.second_player == bindparam("player"))
_OF_PLAYER = select(*_columns).where(_theirs, _unexpired).order_by(duels.c.expires_at.desc(), duels.c.code)
_PAGE_OF_PLAYER = _OF_PLAYER.limit(PAGE + 1).offset(bindparam("skipped"))
_WITH_FRIENDS = _OF_PLAYER.where(duels.c.second_player.is_not(None)).limit(PAGE)


@dataclass(frozen=True, slots=True)
class StoredDuel:
    code: str
    first_player: str
    second_player: str | None
    version: int
    state: Duel
    expires_at: int

    @property
    def idle_days(self) -> int:
        return timedelta(seconds=max(0, clock.in_days(IDLE_DAYS) - self.expires_at)).days

    def side_of(self, player: str) -> int | None:
        return {self.first_player: 0, self.second_player: 1}.get(player)


def create(code: str, player: str, duel: Duel) -> None:
    row = {"code": code, "first_player": player, "version": 0, "state": duel}
    db().execute(insert(duels), row | {"expires_at": clock.in_days(IDLE_DAYS)})


def find(code: str, *, lock: bool) -> StoredDuel | None:
    """The duel with this code. A lock lasts until the request ends, and puts off its expiry."""
    values = {"wanted": code, "now": clock.now(), "renewed": clock.in_days(IDLE_DAYS)}
    row = db().execute(_LOCK if lock else _FIND, values).first()
    return StoredDuel(*row) if row and row.state else None


def save(stored: StoredDuel, duel: Duel) -> None:
    changes = {"state": duel, "second_player": stored.second_player, "version": stored.version + 1}
    db().execute(_SAVE, {"wanted": stored.code, **changes})


def seat(stored: StoredDuel, player: str, nickname: str) -> None:
    save(replace(stored, second_player=player), stored.state.join(nickname))


def of_player(player: str, page: int = 0) -> tuple[list[StoredDuel], bool]:
    """A page of the player's duels, latest first, and whether there are older ones."""
    rows = db().execute(_PAGE_OF_PLAYER, {"player": player, "now": clock.now(), "skipped": page * PAGE}).all()
    return [StoredDuel(*row) for row in rows[:PAGE] if row.state], len(rows) > PAGE


def with_friends(player: str) -> list[StoredDuel]:
    """The player's latest duels that someone has joined. A friend's move brings a duel back among them."""
    rows = db().execute(_WITH_FRIENDS, {"player": player, "now": clock.now()})
    return [StoredDuel(*row) for row in rows if row.state]


def leave_all(player: str) -> None:
    theirs = db().execute(_OF_PLAYER, {"player": player, "now": clock.now()})
    # In order of code, so that two friends who both do this cannot deadlock.
    for code in sorted(row.code for row in theirs if row.state and not row.state.ended):
        if (stored := find(code, lock=True)) and (side := stored.side_of(player)) is not None:
            save(stored, stored.state.leave(side))
