"""Polls: 204 while nothing has changed for the page that asks, and 200 once something has.

A page's poll URL carries the count that it was drawn at. Polls skip the session and tell nothing else.
With `?wait=20`, a server that has a thread to spare holds the answer back until there is news.
"""

import random
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Protocol, TypeVar

from flask import Blueprint, Response, current_app, request, url_for

from app import holding
from app.game.codes import read_code
from app.store import news
from app.store.duels import StoredDuel
from app.store.lookout import NO_NEWS, Lookout, Poll
from app.store.transaction import db

T = TypeVar("T")
Id_co = TypeVar("Id_co", covariant=True)

LONGEST_WAIT_SECONDS = 25  # proxies commonly give up at 30 or 60
# Onlookers hear of others' doings at a human pace. It slows as they grow in number, so that together they
# ask for about this many pages a second at the most.
ONLOOKERS_PAGES_A_SECOND = 40
QUICKEST_PACE_SECONDS = 0.25
# In a hall, "has thrown" waits a little: most players throw meanwhile, and that page is never drawn.
HINT_SECONDS_A_SEAT, LONGEST_HINT_SECONDS = 0.004, 0.8

blueprint = Blueprint("live", __name__, url_prefix="/live")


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
    """A held poll tells the viewer's own news at once, and other people's after about `pace` seconds.

    `Watch.ALL` reads the seats' versions, so call this in the snapshot that the page is drawn from.
    """
    own = room.phase + (seat.version if seat else 0)
    if watch is Watch.ALL:
        seen = room.version + news.seats_total(room.id)
    else:
        seen = own + (room.progress if watch is Watch.PROGRESS else 0)
    url = url_for("live.room", room_id=room.id, watch=watch, seat=seat.id if seat else 0, seen=seen)
    return f"{url}/{own}/{round(1000 * pace)}" if pace else url


def duel_list_poll(duels: Sequence[StoredDuel]) -> str | None:
    watched = duels[: news.MOST_WATCHED_DUELS]
    codes, seen = ",".join(duel.code for duel in watched), sum(duel.version for duel in watched)
    return url_for("live.duel_list", codes=codes, seen=seen) if watched else None


@blueprint.get("/duels/<codes>/<int:seen>")
def duel_list(codes: str, seen: int) -> Response:
    return _answer(news.of_duel_lists, codes, lambda versions: NO_NEWS if versions == seen else 0)


@blueprint.get("/d/<code>/<int:seen>")
def duel(code: str, seen: int) -> Response:
    return _answer(news.of_duels, read_code(code), lambda version: NO_NEWS if version == seen else 0)


@blueprint.get("/c/<code>/<int:seen>/<int(max=600000):pace_ms>")
def challenge(code: str, seen: int, pace_ms: int) -> Response:
    pace = _spread(pace_ms)
    return _answer(news.of_challenges, read_code(code), lambda version: NO_NEWS if version == seen else pace)


_ROOM = f"/r/<room_id>/<any({', '.join(Watch)}):watch>/<int:seat>/<int:seen>"


@blueprint.get(_ROOM)
@blueprint.get(f"{_ROOM}/<int:own_seen>/<int(max=600000):pace_ms>")
def room(room_id: str, watch: str, seat: int, seen: int, own_seen: int = 0, pace_ms: int = 0) -> Response:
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

    return _answer(news.of_rooms, room_id, delay)


def _spread(pace_ms: int) -> float:
    """Or a hall's phones would all fetch their pages at one instant."""
    return pace_ms / 1000 * random.uniform(0.5, 1.5)


def _answer(source: news.Source[T], key: str, delay: Callable[[T], float]) -> Response:
    # One key that the database refused would spoil the look that all held polls share.
    poll = Poll(source, key if key.isascii() and key.isprintable() else "", delay)
    held = _hold(poll)
    if not poll.has_news:
        poll.judge(source(db(), [poll.key]).get(poll.key), now=0)
    response = Response("changed\n", mimetype="text/plain") if poll.has_news else Response(status=204)
    if held:
        response.headers["Preference-Applied"] = "wait"
    return response


def _hold(poll: Poll[T]) -> bool:
    offer: holding.Holding | None = request.environ.get(holding.ENVIRON_KEY)
    seconds = min(request.args.get("wait", 0.0, type=float), LONGEST_WAIT_SECONDS)
    lookout: Lookout = current_app.extensions["lookout"]
    return offer is not None and seconds > 0 and lookout.hold(poll, seconds, offer.places, offer.must_end)
