"""Answering polls: 204 while nothing has changed for the page that asks, and 200 once something has.

With `?wait=20`, a server that has a thread to spare holds the answer back until there is news. Half of a
hall's requests are such polls, and Flask would be most of their cost, so they wait in front of it.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint, Response
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from app import holding
from app.store.lookout import Lookout, Poll
from app.store.transaction import db
from app.web.live import watches

# The longest that a poll is held. Proxies commonly give up at 30 or 60 seconds.
LONGEST_WAIT_SECONDS = 25

_CHANGED = b"changed\n"
_WAITED = ("Preference-Applied", "wait")
_NO_NEWS = [("Content-Type", "text/plain; charset=utf-8"), _WAITED]
_NEWS = [*_NO_NEWS, ("Content-Length", str(len(_CHANGED)))]
_routes = Map([Rule(rule, endpoint=ask) for rule, ask in watches.ROUTES.items()]).bind("")

blueprint = Blueprint("live", __name__)


def held_before(site: WSGIApplication, lookout: Lookout) -> WSGIApplication:
    def hold_polls(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        poll = _held(environ, lookout) if environ["PATH_INFO"].startswith("/live/") else None
        if poll is None:
            return site(environ, start_response)
        if poll.has_news:
            start_response("200 OK", _NEWS)
            return [_CHANGED]
        if poll.is_judged:
            start_response("204 NO CONTENT", _NO_NEWS)
            return []
        return site(environ, lambda status, own, *error: start_response(status, [*own, _WAITED], *error))

    return hold_polls


def _held(environ: WSGIEnvironment, lookout: Lookout) -> Poll[Any] | None:
    """The poll, once it has waited. None if it cannot wait, or makes no sense."""
    offer: holding.Holding | None = environ.get(holding.ENVIRON_KEY)
    if offer and environ["REQUEST_METHOD"] == "GET":
        with suppress(HTTPException, KeyError, ValueError):
            seconds = min(float(dict(parse_qsl(environ["QUERY_STRING"]))["wait"]), LONGEST_WAIT_SECONDS)
            ask, values = _routes.match(environ["PATH_INFO"])
            poll: Poll[Any] = ask(**values)
            if seconds > 0 and lookout.hold(poll, seconds, offer.places, offer.must_end):
                return poll
    return None


@cache  # a view for each kind of poll, however many routes it has
def _answering(ask: Callable[..., Poll[Any]]) -> Callable[..., Response]:
    def answer(**values: object) -> Response:
        poll = ask(**values)
        poll.judge(poll.source(db(), [poll.key]).get(poll.key), now=0)
        body, status = (_CHANGED, 200) if poll.has_news else (None, 204)
        return Response(body, status, mimetype="text/plain")

    return answer


for _rule, _ask in watches.ROUTES.items():
    blueprint.add_url_rule(_rule, _ask.__name__, _answering(_ask))
