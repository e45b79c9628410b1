"""How a view keeps no thread from other players: it ends, and has the server call it again.

The server's half is `app/server/front.py`. Under any other, such as `flask run`, a view simply goes on.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TYPE_CHECKING, Any
from wsgiref.types import WSGIEnvironment

from flask import has_request_context, request

if TYPE_CHECKING:
    from app.store.live.watcher import Poll

ENVIRON_KEY = "rps.call"


class Lane(IntEnum):
    """Where the site is called."""

    LOOP = auto()  # on the event loop itself, for an answer that needs no database
    PEOPLE = auto()  # on the few threads that ordinary requests share
    LONG_WORK = auto()  # on the one thread for whatever would keep them waiting


@dataclass(slots=True)
class Wait:
    """A request to be held until this poll has news."""

    poll: "Poll[Any]"
    seconds: float
    kept: Any = None  # whatever the view wants to have back
    was_held: bool = False  # it is not, if too many are held already


@dataclass(slots=True)
class Call:
    """A request, as the front calls the site with it."""

    lane: Lane
    came_at: float  # when it had wholly arrived, by `time.monotonic`
    wait: Wait | None = None  # the one that it has been through
    is_late: bool = False  # it has stood in line for so long that it is to be turned away
    afterwards: Callable[[], None] | None = None  # long work, for when its answer has been sent


class CallAgain(BaseException):
    """Ends a call. It is no `Exception`, so Flask lets it through, and undoes what is not committed.

    What was committed, or counted towards a rate limit, stands. The second call must not do that again.
    """

    def __init__(self, after: Wait | None = None) -> None:
        self.after = after


def this_call(environ: WSGIEnvironment | None = None) -> Call | None:
    call: Call | None = (environ or (request.environ if has_request_context() else {})).get(ENVIRON_KEY)
    return call


def milliseconds_waited() -> int:
    """How long this request has been at the server, in line or at work."""
    return round(1000 * (time.monotonic() - call.came_at)) if (call := this_call()) else 0


def wait_for(wait: Wait, environ: WSGIEnvironment | None = None) -> None:
    """Be called again after this wait, which `this_call` then has."""
    if call := this_call(environ):
        call.wait, call.lane = wait, min(call.lane, Lane.PEOPLE)
        raise CallAgain(after=wait)


def move_to(lane: Lane, environ: WSGIEnvironment | None = None) -> None:
    """Be called again in this lane, unless this is it or a slower one."""
    if (call := this_call(environ)) and call.lane < lane:
        call.lane = lane
        raise CallAgain
