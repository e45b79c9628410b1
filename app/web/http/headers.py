"""Headers for every page."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = (
    ("Content-Security-Policy", POLICY),
    ("Cache-Control", "no-store"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
)


def added_to(site: WSGIApplication) -> WSGIApplication:
    """The site, with these headers on every answer, even a held poll's that Flask never sees."""

    def protected(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return site(environ, lambda status, own, *error: start_response(status, _completed(own), *error))

    return protected


def _completed(own: list[tuple[str, str]]) -> list[tuple[str, str]]:
    # RFC 7240 asks for it wherever a preference might apply, whether or not one was sent.
    varies_by = [*(value for name, value in own if name == "Vary"), "Prefer"]
    return [*(header for header in own if header[0] != "Vary"), ("Vary", ", ".join(varies_by)), *HEADERS]
