"""`Prefer: return=representation`: a POST is answered with the page that its 303 would have led to.

The POST runs to its end, commit included, and the page is then an ordinary GET that never left the server.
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


def offered_by(site: WSGIApplication) -> WSGIApplication:
    def represent(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "POST" or not _is_preferred(environ):
            return site(environ, start_response)
        answers = [_Answer(site, environ)]
        chosen = _follow(site, environ, answers) or answers[0]
        start_response(chosen.status, chosen.headers)
        return ClosingIterator(chosen.body, [answer.close for answer in answers if answer is not chosen])

    return represent


class _Answer:
    def __init__(self, site: WSGIApplication, environ: WSGIEnvironment) -> None:
        self.body = site(environ, self._start)
        self.close: Callable[[], None] = getattr(self.body, "close", lambda: None)

    def _start(self, status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
        self.status, self.headers = status, headers

    def header(self, wanted: str) -> list[str]:
        return [value for name, value in self.headers if name == wanted]


def _is_preferred(environ: WSGIEnvironment) -> bool:
    return PREFERENCE in parse_list_header(environ.get("HTTP_PREFER", "").replace(" ", "").lower())


def _follow(site: WSGIApplication, environ: WSGIEnvironment, answers: list[_Answer]) -> _Answer | None:
    """The page at the end of the redirects. If that fails the 303 stands, as the form itself has counted."""
    while answers[-1].status.startswith("303") and len(answers) <= MOST_REDIRECTS:
        (address,) = answers[-1].header("Location")
        if not address.startswith(f"{environ['SCRIPT_NAME']}/"):
            return None
        environ = _get(environ, address)
        page = _Answer(site, environ)
        answers.append(page)
        if page.status.startswith("200"):
            cookies = [("Set-Cookie", value) for past in answers[:-1] for value in past.header("Set-Cookie")]
            page.headers[:0] = [*cookies, ("Content-Location", address), ("Preference-Applied", PREFERENCE)]
            return page
    return None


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
