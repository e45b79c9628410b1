"""Answering with a page that the client would otherwise ask for next, which saves it a trip.

A POST with `Prefer: return=representation` gets the page that its 303 would have led to. It runs to its end,
commit included, and the page is then an ordinary GET that never left the server. Polls do the same.
"""

import io
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.http import parse_list_header
from werkzeug.wsgi import ClosingIterator

PREFERENCE = "return=representation"
MOST_REDIRECTS = 3


class Answer:
    """What the site has answered, before it is sent."""

    def __init__(self, site: WSGIApplication, environ: WSGIEnvironment) -> None:
        self._body = site(environ, self._start)
        # What must follow the answers that this one takes the place of.
        self.afterwards: list[Callable[[], None]] = []

    def _start(self, status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
        self.status, self.headers = status, list(headers)

    def header(self, wanted: str) -> list[str]:
        return [value for name, value in self.headers if name == wanted]

    def send(self, start_response: StartResponse, *more_headers: tuple[str, str]) -> Iterable[bytes]:
        start_response(self.status, [*self.headers, *more_headers])
        return ClosingIterator(self._body, self.afterwards)

    def close(self) -> None:
        ClosingIterator(self._body, self.afterwards).close()


def offered_by(site: WSGIApplication) -> WSGIApplication:
    def represent(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "POST" or not _is_preferred(environ):
            return site(environ, start_response)
        answer = Answer(site, environ)
        leads_to = answer.header("Location") if answer.status.startswith("303") else []
        # If the page fails the 303 stands, as the form itself has counted.
        if leads_to and (page := page_at(leads_to[0], site, environ, instead_of=answer)):
            return page.send(start_response, ("Preference-Applied", PREFERENCE))
        return answer.send(start_response)

    return represent


def page_at(
    address: str, site: WSGIApplication, environ: WSGIEnvironment, instead_of: Answer
) -> Answer | None:
    """The site's own page at the end of this address's redirects, if there is one."""
    cookies = instead_of.header("Set-Cookie")
    for _ in range(MOST_REDIRECTS):
        if not address.startswith(f"{environ['SCRIPT_NAME']}/"):
            break
        environ = _get(environ, address)
        page = Answer(site, environ)
        if page.status.startswith("200"):
            page.headers[:0] = [*(("Set-Cookie", each) for each in cookies), ("Content-Location", address)]
            page.afterwards.append(instead_of.close)
            return page
        instead_of.afterwards.append(page.close)
        if not page.status.startswith("303"):
            break
        cookies += page.header("Set-Cookie")
        (address,) = page.header("Location")
    return None


def _is_preferred(environ: WSGIEnvironment) -> bool:
    return PREFERENCE in parse_list_header(environ.get("HTTP_PREFER", "").replace(" ", "").lower())


def _get(environ: WSGIEnvironment, address: str) -> WSGIEnvironment:
    """The environment for a GET of this address. It carries the saved session, whose cookie may be new."""
    url = urlsplit(address)
    return environ | {
        "REQUEST_METHOD": "GET",
        "PATH_INFO": unquote(url.path, "latin-1").removeprefix(environ["SCRIPT_NAME"]),
        "QUERY_STRING": url.query,
        "CONTENT_TYPE": "",
        "CONTENT_LENGTH": "",
        "wsgi.input": io.BytesIO(),
    }
