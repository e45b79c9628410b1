"""Challenges, and an entry for each player. It outlives resets and removal, so nobody has a second try."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, union, update

from app.game.bots import Bot
from app.game.challenges import Entry, Place, place_of
from app.game.computer import Opponent
from app.game.nicknames import nickname_key
from app.game.tries import Try
from app.store import clock, tries
from app.store.database.schema import challenge_entries as entries
from app.store.database.schema import challenges
from app.store.database.transaction import db

IDLE_DAYS = 30

_columns = [
    challenges.c[name]
    for name in (
        "opponent",
        "code",
        "creator",
        "nickname",
        "net",
        "bot",
        "language",
        "version",
        "is_daily",
        "edition",
    )
]
# One against a rival that was taken out of the site is as good as expired.
_unexpired = (challenges.c.expires_at > bindparam("now")) & challenges.c.opponent.in_(list(Opponent))
_this_challenge = (challenges.c.code == bindparam("wanted")) & _unexpired
_FIND = select(*_columns).where(_this_challenge)
_LOCK = update(challenges).where(_this_challenge).values(expires_at=bindparam("renewed")).returning(*_columns)
_its_entries = entries.c.code == bindparam("wanted")
_OWN = select(entries.c.id, entries.c.nickname, entries.c.removed).where(
    _its_entries, entries.c.player == bindparam("whose")
)
_BOARD = (
    select(entries.c.id, entries.c.nickname, entries.c.net)
    .where(_its_entries, ~entries.c.removed)
    .order_by(entries.c.id)
)
_own = entries.alias("own")
_SCORES_BESIDE = (
    select(entries.c.code, entries.c.net)
    .join_from(entries, _own, _own.c.code == entries.c.code)
    .where(_own.c.player == bindparam("whose"), ~entries.c.removed, entries.c.net.is_not(None))
)
_SAVE = update(entries).where(entries.c.id == bindparam("entry"))


@dataclass(frozen=True, slots=True)
class Challenge:
    opponent: Opponent
    code: str
    creator: str
    nickname: str  # the creator's, as are the score and the language
    net: int | None  # None where the dare is to beat a bot, and on a friends' board
    bot: Bot | None
    language: str
    version: int
    is_daily: bool  # a friends' board, whose members play their own daily tries
    edition: int  # tells apart the creator's bots of one name


@dataclass(frozen=True, slots=True)
class OwnEntry:
    id: int
    nickname: str
    removed: bool


@dataclass(frozen=True, slots=True)
class ListedChallenge:
    """A challenge in a player's list, with their score and standing once they have finished."""

    challenge: Challenge
    has_entered: bool  # the maker of a bot need not have
    net: int | None
    standing: Place | None


def create(code: str, player: str, nickname: str, language: str, dare: Try | Bot | None) -> None:
    """Make a challenge of the player's finished try, or of their bot. With neither, it is their board."""
    row = {"code": code, "creator": player, "nickname": nickname, "language": language, "version": 0}
    own: dict[str, object] = {"opponent": Opponent.BOT, "is_daily": dare is None}
    if isinstance(dare, Bot):
        own |= {"bot": dare, "edition": _edition(player, dare)}
    elif dare:
        own |= {"opponent": dare.opponent, "net": dare.net}
    db().execute(insert(challenges), {**row, **own, "expires_at": clock.in_days(IDLE_DAYS)})
    if not isinstance(dare, Bot):
        enter(code, player, nickname, dare)


def made_from(player: str, sent: Try) -> str | None:
    """The code of the player's challenge that was made from these very rounds."""
    alike = select(challenges.c.code).where(challenges.c.creator == player, _unexpired)
    alike = alike.where(challenges.c.opponent == sent.opponent, challenges.c.net == sent.net)
    codes = db().scalars(alike, {"now": clock.now()}).all()
    return next(
        (code for code in codes if (own := tries.find(player, code)) and own.match == sent.match), None
    )


def made_against(player: str, bot: Bot, nickname: str) -> str | None:
    """The code of the player's challenge against this very bot, under this nickname if one is given."""
    theirs = select(challenges.c.code, challenges.c.bot).where(challenges.c.creator == player, _unexpired)
    if nickname:
        theirs = theirs.where(challenges.c.nickname == nickname)
    rows = db().execute(theirs, {"now": clock.now()}).all()
    return next((code for code, sent in rows if sent == bot), None)


def find(code: str, *, lock: bool) -> Challenge | None:
    """The challenge with this code. A lock lasts until the request ends, and puts off its expiry."""
    values = {"wanted": code, "now": clock.now(), "renewed": clock.in_days(IDLE_DAYS)}
    row = db().execute(_LOCK if lock else _FIND, values).first()
    return _challenge(*row) if row and _is_readable(row) else None


def of_player(player: str) -> list[ListedChallenge]:
    """The player's challenges: first those against their own bot that await them, then the latest."""
    codes = union(
        select(entries.c.code).where(entries.c.player == player, ~entries.c.removed),
        select(challenges.c.code).where(challenges.c.creator == player, ~challenges.c.is_daily),
    )
    theirs = (
        select(*_columns, entries.c.id, entries.c.net.label("own_net"))
        .outerjoin_from(
            challenges, entries, (entries.c.code == challenges.c.code) & (entries.c.player == player)
        )
        .where(challenges.c.code.in_(codes), _unexpired)
        .order_by(entries.c.id.desc().nulls_first(), challenges.c.expires_at.desc())
    )
    rows = db().execute(theirs, {"now": clock.now()})
    listed = [(_challenge(*row[:-2]), row.id, row.own_net) for row in rows if _is_readable(row)]
    nets = defaultdict[str, list[int]](list)
    for code, net in db().execute(_SCORES_BESIDE, {"whose": player}):
        nets[code].append(net)
    return [
        ListedChallenge(
            challenge, entry is not None, net, None if net is None else place_of(net, nets[challenge.code])
        )
        for challenge, entry, net in listed
    ]


def board(code: str) -> list[Entry]:
    """The challenge's entries, without anybody's gestures."""
    return [Entry(*row) for row in db().execute(_BOARD, {"wanted": code})]


def entry_of(code: str, player: str) -> OwnEntry | None:
    row = db().execute(_OWN, {"wanted": code, "whose": player}).first()
    return OwnEntry(*row) if row else None


def is_taken(challenge: Challenge, player: str, nickname: str) -> bool:
    """Whether anyone but this player has the nickname. The creator has theirs even without an entry."""
    if player != challenge.creator and nickname_key(nickname) == nickname_key(challenge.nickname):
        return True
    same = select(entries.c.id).where(_its_entries, entries.c.nickname_key == nickname_key(nickname))
    return db().scalar(same.where(entries.c.player != player), {"wanted": challenge.code}) is not None


def rename_creator(challenge: Challenge, nickname: str) -> None:
    theirs = update(entries).where(entries.c.code == challenge.code, entries.c.player == challenge.creator)
    db().execute(theirs.values(nickname=nickname, nickname_key=nickname_key(nickname)))
    db().execute(update(challenges).where(challenges.c.code == challenge.code).values(nickname=nickname))
    _tell_the_board(challenge.code)


def enter(code: str, player: str, nickname: str, try_: Try | None) -> None:
    """A friends' board has no try of its own."""
    names = {"nickname": nickname, "nickname_key": nickname_key(nickname)}
    db().execute(
        insert(entries), names | {"code": code, "player": player, "removed": False, "net": try_ and try_.net}
    )
    if try_:
        tries.start(player, code, try_)
    _tell_the_board(code)


def finish(code: str, entry: OwnEntry, net: int) -> None:
    db().execute(_SAVE, {"entry": entry.id, "net": net})
    _tell_the_board(code)


def remove(challenge: Challenge, entry_id: int) -> None:
    """Remove any entry but the creator's."""
    others = _SAVE.where(entries.c.code == challenge.code, entries.c.player != challenge.creator)
    db().execute(others, {"entry": entry_id, "removed": True})
    _tell_the_board(challenge.code)


def leave(code: str, player: str) -> None:
    """Leave a friends' board. An entry that was removed stays, so that its player cannot join again."""
    db().execute(
        delete(entries).where(entries.c.code == code, entries.c.player == player, ~entries.c.removed)
    )
    _tell_the_board(code)


def _edition(player: str, bot: Bot) -> int:
    sent = db().execute(select(challenges.c.bot, challenges.c.edition).where(challenges.c.creator == player))
    editions: dict[Bot, int] = {other: edition for other, edition in sent if other and other.name == bot.name}
    return editions.get(bot, 1 + max(editions.values(), default=0))


def _is_readable(row: Any) -> bool:
    return row.net is not None or row.bot is not None or row.is_daily


def _challenge(opponent: str, *rest: Any) -> Challenge:
    return Challenge(Opponent(opponent), *rest)


def _tell_the_board(code: str) -> None:
    db().execute(update(challenges).where(challenges.c.code == code).values(version=challenges.c.version + 1))
