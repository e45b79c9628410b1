"""Each player's row, which holds their session. All else that is theirs alone is deleted with it."""

from typing import Any, NamedTuple

from sqlalchemy import bindparam, insert, select, update

from app.store import clock
from app.store.database import transaction
from app.store.database.schema import browsers, players
from app.store.database.transaction import db
from app.store.players import parts


class StoredSession(NamedTuple):
    player: str
    session: str
    version: int
    expires_at: int
    notes: str | None = None  # the browser's own


_this_player = players.c.id == bindparam("player")
_unexpired = players.c.expires_at > bindparam("now")
_READ = (
    select(*players.c["id", "session", "version", "expires_at"], browsers.c.notes)
    .join(browsers)
    .where(browsers.c.id == bindparam("browser"), _unexpired)
)
_LOCK = _READ.with_for_update(of=[players, browsers], key_share=True)
_RENEW = update(players).where(_this_player, _unexpired)
_SAVE = (
    update(players)
    .where(_this_player, players.c.version == bindparam("loaded"))
    .values(session=bindparam("changed"), version=players.c.version + 1)
)


def of_browser(browser_id: str, *, lock: bool) -> StoredSession | None:
    values = {"browser": browser_id, "now": clock.now()}
    row = db().execute(_LOCK if lock else _READ, values).first()
    if row and lock:
        transaction.always_lock_first(_LOCK, values)
    return StoredSession._make(row) if row else None


def lock_together(*ids: str) -> None:
    """Let go of every lock, and take these players' in one order, so that two who do this cannot deadlock."""
    transaction.commit()
    in_order = select(players.c.id).where(players.c.id.in_(ids)).order_by(players.c.id)
    transaction.always_lock_first(in_order.with_for_update(key_share=True), {})


def session_of(player: str) -> dict[str, Any]:
    return parts.loads(db().execute(select(players.c.session).where(players.c.id == player)).scalar_one())


def add(stored: StoredSession) -> None:
    row = {"id": stored.player, "session": stored.session, "version": stored.version}
    db().execute(insert(players), row | {"expires_at": stored.expires_at})


def save(stored: StoredSession, session: str) -> StoredSession:
    """Save the session, unless another request has changed it since it was read."""
    values = {"player": stored.player, "loaded": stored.version, "changed": session}
    is_saved = db().execute(_SAVE, values).rowcount
    return stored._replace(session=session, version=stored.version + 1) if is_saved else stored


def keep_until(player: str, expires_at: int) -> None:
    db().execute(_RENEW, {"player": player, "now": clock.now(), "expires_at": expires_at})
