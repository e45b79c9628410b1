"""Friends' boards: challenges whose scores are their members' own daily tries."""

from dataclasses import dataclass, field

from sqlalchemy import bindparam, select, update

from app.game.challenges import Entry
from app.game.daily import Daily
from app.store import clock
from app.store.challenges import IDLE_DAYS, leave
from app.store.database.schema import challenge_entries as entries
from app.store.database.schema import challenges, dailies
from app.store.database.transaction import db

_own = entries.alias("own")
_boards = challenges.alias("boards")
_is_board = _boards.c.is_daily & (_boards.c.expires_at > bindparam("now"))
_is_member = (_own.c.code == _boards.c.code) & (_own.c.player == bindparam("whose")) & ~_own.c.removed
_MADE_BY = select(_boards.c.code).where(_is_board, _boards.c.creator == bindparam("whose"))
_JOINED = select(_boards.c.code).join(_own, _is_member).where(_is_board)
# Always in one order, or two friends who finish at once could each wait for the other.
_LOCK_JOINED = _JOINED.order_by(_boards.c.code).with_for_update(of=_boards, key_share=True)
_TELL = (
    update(challenges)
    .where(challenges.c.code.in_(_LOCK_JOINED))
    .values(version=challenges.c.version + 1, expires_at=bindparam("renewed"))
)
_WITH_SCORES = (
    _JOINED.add_columns(_boards.c.nickname, _boards.c.creator, _own.c.id)
    .add_columns(entries.c.id, entries.c.nickname, dailies.c.state)
    .join(entries, (entries.c.code == _boards.c.code) & ~entries.c.removed)
    .outerjoin(dailies, dailies.c.player == entries.c.player)
    .order_by(_own.c.id, entries.c.id)
)


@dataclass(frozen=True, slots=True)
class Board:
    """A board as one of its members sees it."""

    code: str
    nickname: str  # its creator's
    is_creator: bool
    own_id: int
    entries: list[Entry] = field(default_factory=list)


def made_by(player: str) -> str | None:
    code: str | None = db().scalar(_MADE_BY, _asking(player))
    return code


def count_joined(player: str) -> int:
    return len(db().scalars(_JOINED, _asking(player)).all())


def seen_by(player: str, only: str | None = None) -> list[Board]:
    """The boards that the player is on, or only the one with this code, from a single query."""
    query = _WITH_SCORES.where(_boards.c.code == only) if only else _WITH_SCORES
    boards, today = dict[str, Board](), clock.today()
    for code, title, creator, own_id, id, nickname, stored in db().execute(query, _asking(player)):
        days = stored or Daily()
        entry = Entry(id, nickname, days.week(today), days.scores.get(today), days.streak(today))
        boards.setdefault(code, Board(code, title, creator == player, own_id)).entries.append(entry)
    return list(boards.values())


def note_score(player: str) -> None:
    """Redraw the player's boards, and put off their expiry."""
    db().execute(_TELL, _asking(player) | {"renewed": clock.in_days(IDLE_DAYS)})


def leave_all(player: str) -> None:
    for code in db().scalars(_LOCK_JOINED, _asking(player)).all():
        leave(code, player)


def _asking(player: str) -> dict[str, object]:
    return {"whose": player, "now": clock.now()}
