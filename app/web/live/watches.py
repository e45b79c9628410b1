"""What each live page counts as news, and how soon it must hear it. `polls.py` does the answering.

A page's poll URL carries the count that it was drawn at. The count is all that a poll itself tells.
"""

import random
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, Protocol, TypeVar

from flask import request, url_for

from app.game.codes import read_code
from app.store.duels import StoredDuel
from app.store.live import news
from app.store.live.watcher import NO_NEWS, Poll
from app.store.players.secrecy import hashed

T = TypeVar("T")
Id_co = TypeVar("Id_co", covariant=True)

# About how many pages a room's onlookers may ask for each second, in all. They hear of others' doings at a
# human pace, which slows as they grow in number.
ONLOOKERS_PAGES_A_SECOND = 20
QUICKEST_PACE_SECONDS = 0.25
# How long "has thrown" waits. In a hall most players throw meanwhile, and that page is never drawn.
# The viewer's own throw looks the same to that poll, so the wait stays under OUTDATED_MS in live.js.
HINT_SECONDS_A_SEAT, LONGEST_HINT_SECONDS = 0.004, 1.5


class Watch(StrEnum):
    OWN = "own"  # the player's seat and the room's phase
    CHOOSING = "choosing"  # the same, where the next news is only that the other side has thrown
    PROGRESS = "progress"  # those, and the room's progress
    ALL = "all"  # the room's version and every seat: the projector


class Versioned(Protocol[Id_co]):
    @property
    def id(self) -> Id_co: ...
    @property
    def version(self) -> int: ...


class WatchedRoom(Versioned[str], Protocol):
    @property
    def phase(self) -> int: ...
    @property
    def progress(self) -> int: ...


def onlookers_pace(onlookers: int) -> float:
    return max(QUICKEST_PACE_SECONDS, onlookers / ONLOOKERS_PAGES_A_SECOND)


def room_poll(room: WatchedRoom, watch: Watch, seat: Versioned[int] | None = None, pace: float = 0.0) -> str:
    """A room page's poll URL. Its own news is told at once, and other people's after about `pace` seconds.

    `Watch.ALL` reads the seats' versions, so call this in the snapshot that the page is drawn from.
    """
    own = room.phase + (seat.version if seat else 0)
    if watch is Watch.ALL:
        seen = room.version + news.seats_total(room.id)
    else:
        seen = own + (room.progress if watch is Watch.PROGRESS else 0)
    url = f"{request.script_root}/live/r/{room.id}/{watch}/{seat.id if seat else 0}/{seen}"
    return f"{url}/{own}/{round(1000 * pace)}" if pace else url


def duel_list_poll(duels: Sequence[StoredDuel]) -> str | None:
    watched = duels[: news.MOST_WATCHED_DUELS]
    codes, seen = ",".join(duel.code for duel in watched), sum(duel.version for duel in watched)
    return url_for("live.duel_list", codes=codes, seen=seen) if watched else None


def practice_poll(key: str | None) -> str | None:
    """The poll of a player who has a program. Call it in the snapshot that the page is drawn from."""
    return url_for("live.practice", key=key, seen=news.latest_practice(key)) if key else None


def device_link_poll(token: str) -> str:
    return url_for("live.device_link", key=hashed(token))


def device_link(key: str) -> Poll[int]:
    return _poll(news.of_device_links, key, lambda _open_until: NO_NEWS)  # it is news once it is gone


def practice(key: str, seen: int) -> Poll[int]:
    return _poll(news.of_practices, key, lambda number: NO_NEWS if number == seen else 0)


def duel_list(codes: str, seen: int) -> Poll[int]:
    return _poll(news.of_duel_lists, codes, lambda versions: NO_NEWS if versions == seen else 0)


def duel(code: str, seen: int) -> Poll[int]:
    return _poll(news.of_duels, read_code(code), lambda version: NO_NEWS if version == seen else 0)


def challenge(code: str, seen: int, pace_ms: int) -> Poll[int]:
    pace = _spread(pace_ms)
    return _poll(news.of_challenges, read_code(code), lambda version: NO_NEWS if version == seen else pace)


def room(
    room_id: str, watch: str, seat: int, seen: int, own_seen: int = 0, pace_ms: int = 0
) -> Poll[news.RoomCounters]:
    pace = _spread(pace_ms)
    everything, progress, choosing = watch == Watch.ALL, watch == Watch.PROGRESS, watch == Watch.CHOOSING

    def delay(now: news.RoomCounters) -> float:
        own = now.phase + now.seats.get(seat, 0)
        count = now.total if everything else own + progress * now.progress
        if count == seen:
            return NO_NEWS
        if choosing and count == seen + 1:
            return min(HINT_SECONDS_A_SEAT * len(now.seats), LONGEST_HINT_SECONDS)
        return pace if own == own_seen else 0

    return _poll(news.of_rooms, room_id, delay)


def pages_of(poll: Poll[Any]) -> list[str]:
    """The paths of the live pages that this poll may be answered with, once it has been judged."""
    if poll.counters is None:
        return []
    if poll.source is news.of_rooms:
        return [f"/r/{poll.counters.code}{page}" for page in ("", "/play", "/manage", "/compare")]
    paths: dict[news.Source[Any], str] = {
        news.of_duel_lists: "/duels",
        news.of_practices: "/bot",
        news.of_duels: f"/d/{poll.key}",
        news.of_challenges: f"/c/{poll.key}",
    }
    return [paths[poll.source]]


def _spread(pace_ms: int) -> float:
    """The pace in seconds, varied at random so that a hall's phones do not all fetch their pages at once."""
    return pace_ms / 1000 * random.uniform(0.5, 1.5)


def _poll(source: news.Source[T], key: str, delay: Callable[[T], float]) -> Poll[T]:
    # One key that the database refused would spoil the look that all held polls share.
    return Poll(source, key if key.isascii() and key.isprintable() else "", delay)


_ROOM = f"/live/r/<room_id>/<any({', '.join(Watch)}):watch>/<int:seat>/<int:seen>"
ROUTES: dict[str, Callable[..., Poll[Any]]] = {
    "/live/duels/<codes>/<int:seen>": duel_list,
    "/live/link/<key>": device_link,
    "/live/p/<key>/<int:seen>": practice,
    "/live/d/<code>/<int:seen>": duel,
    "/live/c/<code>/<int:seen>/<int(max=600000):pace_ms>": challenge,
    _ROOM: room,
    f"{_ROOM}/<int:own_seen>/<int(max=600000):pace_ms>": room,
}
