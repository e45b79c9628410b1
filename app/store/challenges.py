"""Challenges, and a row for each player's go. An entry outlives resets and removal, so nobody goes twice."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, insert, select, union, update

from app.game.bots import Bot
from app.game.challenges import Entry, Standing, standing
from app.game.computer import Opponent
from app.game.ladder import Go
from app.game.nicknames import nickname_key
from app.store import clock
from app.store.database.schema import challenge_entries as entries
from app.store.database.schema import challenges
from app.store.database.transaction import db

IDLE_DAYS = 30
NO_TURN = -1  # of a challenge that was made later, from the ladder, or from a bot

_columns = [
    challenges.c[name]
    for name in ("opponent", "code", "creator", "nickname", "net", "bot", "language", "version")
]
_unexpired = challenges.c.expires_at > bindparam("now")
_this_challenge = (challenges.c.code == bindparam("wanted")) & _unexpired
_FIND = select(*_columns).where(_this_challenge)
_LOCK = update(challenges).where(_this_challenge).values(expires_at=bindparam("renewed")).returning(*_columns)
_its_entries = entries.c.code == bindparam("wanted")
_OWN = select(
    entries.c.id, entries.c.nickname, entries.c.removed, entries.c.match_number, entries.c.go
).where(_its_entries, entries.c.player == bindparam("whose"))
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
    net: int | None  # None where the dare is to beat a bot
    bot: Bot | None
    language: str
    version: int


@dataclass(frozen=True, slots=True)
class OwnEntry:
    id: int
    nickname: str
    removed: bool
    match_number: int  # in its player's history
    go: Go


@dataclass(frozen=True, slots=True)
class Listed:
    """A challenge in a player's list, with their score and standing once they have finished."""

    challenge: Challenge
    has_entered: bool  # the maker of a bot need not have
    net: int | None
    standing: Standing | None


def create(code: str, player: str, turn: int, nickname: str, language: str, go: Go) -> None:
    _insert(code, player, nickname, language, turn=turn, opponent=go.opponent, net=go.net)
    enter(code, player, nickname, go)


def create_against(code: str, player: str, nickname: str, language: str, bot: Bot) -> None:
    """Make a challenge against a copy of the player's bot, with nobody on its board."""
    _insert(code, player, nickname, language, turn=NO_TURN, opponent=Opponent.BOT, bot=bot)


def made_at(player: str, turn: int) -> str | None:
    """The code of the challenge that was made from the go that ended at this turn of solo play."""
    theirs = select(challenges.c.code).where(challenges.c.creator == player, challenges.c.turn == turn)
    code: str | None = db().scalar(theirs.where(_unexpired), {"now": clock.now()})
    return code


def made_from(player: str, go: Go) -> str | None:
    """The code of the player's challenge that was made from these very rounds."""
    alike = (
        select(challenges.c.code, entries.c.go)
        .join_from(challenges, entries)
        .where(challenges.c.creator == player, entries.c.player == player, _unexpired)
        .where(challenges.c.opponent == go.opponent, challenges.c.net == go.net)
    )
    rows = db().execute(alike, {"now": clock.now()}).all()
    return next((code for code, sent in rows if sent.match == go.match), None)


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
    return _challenge(*row) if row else None


def of_player(player: str) -> list[Listed]:
    """The player's challenges: first those against their own bot that await them, then the latest."""
    codes = union(
        select(entries.c.code).where(entries.c.player == player, ~entries.c.removed),
        select(challenges.c.code).where(challenges.c.creator == player),
    )
    theirs = (
        select(*_columns, entries.c.id, entries.c.net)
        .outerjoin_from(
            challenges, entries, (entries.c.code == challenges.c.code) & (entries.c.player == player)
        )
        .where(challenges.c.code.in_(codes), _unexpired)
        .order_by(entries.c.id.desc().nulls_first(), challenges.c.expires_at.desc())
    )
    rows = db().execute(theirs, {"now": clock.now()})
    listed = [(_challenge(*columns), entry, net) for *columns, entry, net in rows]
    nets = defaultdict[str, list[int]](list)
    for code, net in db().execute(_SCORES_BESIDE, {"whose": player}):
        nets[code].append(net)
    return [
        Listed(
            challenge, entry is not None, net, None if net is None else standing(net, nets[challenge.code])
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


def enter(code: str, player: str, nickname: str, go: Go, match_number: int = 0) -> None:
    names = {"nickname": nickname, "nickname_key": nickname_key(nickname)}
    row = {"code": code, "player": player, "removed": False, "match_number": match_number}
    db().execute(insert(entries), row | names | {"go": go, "net": go.net})
    _tell_the_board(code)


def save(code: str, entry: OwnEntry, go: Go) -> None:
    db().execute(_SAVE, {"entry": entry.id, "go": go, "net": go.net})
    if go.match.over:
        _tell_the_board(code)


def remove(challenge: Challenge, entry_id: int) -> None:
    """Remove any entry but the creator's."""
    others = _SAVE.where(entries.c.code == challenge.code, entries.c.player != challenge.creator)
    db().execute(others, {"entry": entry_id, "removed": True})
    _tell_the_board(challenge.code)


def _insert(code: str, player: str, nickname: str, language: str, **dare: object) -> None:
    row = {"code": code, "creator": player, "nickname": nickname, "language": language, "version": 0}
    db().execute(insert(challenges), {**row, **dare, "expires_at": clock.in_days(IDLE_DAYS)})


def _challenge(opponent: str, *rest: Any) -> Challenge:
    return Challenge(Opponent(opponent), *rest)


def _tell_the_board(code: str) -> None:
    db().execute(update(challenges).where(challenges.c.code == code).values(version=challenges.c.version + 1))
