"""Answering polls: 204 while nothing has changed for the page that asks, and 200 once something has.

With `?wait=20` the answer is held back until there is news, and with `?page=/r/K7M2QX` the news is that page.
Half of a hall's requests are polls, and Flask would be most of their cost, so they wait in front of it.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint, request
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from app import holding
from app.store.database.transaction import db
from app.store.live.watcher import Poll
from app.web.http import representation
from app.web.live import watches

# The longest that a poll is held. Proxies commonly give up at 30 or 60 seconds.
LONGEST_WAIT_SECONDS = 25

# The key under which the view hands back the poll that it has judged.
_JUDGED = "rps.poll"
_WAITED = ("Preference-Applied", "wait")
_CHANGED = b"changed\n"
_NO_NEWS = [("Content-Type", "text/plain; charset=utf-8")]
_NEWS = [*_NO_NEWS, ("Content-Length", str(len(_CHANGED)))]
_routes = Map([Rule(rule, endpoint=ask) for rule, ask in watches.ROUTES.items()]).bind("")

blueprint = Blueprint("live", __name__)


def answered_before(site: WSGIApplication) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET" or not environ["PATH_INFO"].startswith("/live/"):
            return site(environ, start_response)
        query = dict(parse_qsl(environ["QUERY_STRING"]))
        wait = _waited(environ, query.get("wait", ""))
        judged = wait.poll if wait and wait.poll.is_judged else None
        told = representation.Answer(_telling(judged) if judged else site, environ)
        poll = judged or environ.get(_JUDGED)
        if poll and poll.has_news and _is_own_page(poll, query.get("page", ""), environ):
            page = representation.page_at(query["page"], site, environ, instead_of=told)
            # After "Not you?" the poll's cookie is dead, and a newcomer's would replace the new player's.
            if page and not ("HTTP_COOKIE" in environ and page.header("Set-Cookie")):
                told = page
        return told.send(start_response, *[_WAITED] if wait and wait.was_held else [])

    return answer


def _waited(environ: WSGIEnvironment, seconds: str) -> holding.Wait | None:
    """The poll's wait, once that is over. None if it cannot wait, or makes no sense."""
    if (call := holding.this_call(environ)) and not call.wait:
        with suppress(HTTPException, ValueError):
            ask, values = _routes.match(environ["PATH_INFO"])
            if float(seconds) > 0:
                holding.wait_for(
                    holding.Wait(ask(**values), min(float(seconds), LONGEST_WAIT_SECONDS)), environ
                )
    return call.wait if call else None


def _is_own_page(poll: Poll[Any], page: str, environ: WSGIEnvironment) -> bool:
    own = [environ["SCRIPT_NAME"] + path for path in watches.pages_of(poll)]
    return page.isascii() and page.isprintable() and page.partition("?")[0] in own


def _telling(poll: Poll[Any]) -> WSGIApplication:
    def tell(_environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        start_response(*(("200 OK", _NEWS) if poll.has_news else ("204 NO CONTENT", _NO_NEWS)))
        return [_CHANGED] if poll.has_news else []

    return tell


@cache  # a view for each kind of poll, however many routes it has
def _answering(ask: Callable[..., Poll[Any]]) -> Callable[..., WSGIApplication]:
    def answer(**values: object) -> WSGIApplication:
        poll = request.environ[_JUDGED] = ask(**values)
        poll.judge(poll.source(db(), [poll.key]).get(poll.key), now=0)
        return _telling(poll)

    return answer


for _rule, _ask in watches.ROUTES.items():
    blueprint.add_url_rule(_rule, _ask.__name__, _answering(_ask))
