"""The site behind the tunnel of `rps serve --online`, where the whole world's requests come from loopback."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from app.config import Settings
from app.web.http.addresses import is_local_only, is_this_computer

# The most polls that all workers together hold. The tunnel refuses its 201st open request, and the rest
# are left for throws and pages.
HELD_POLLS = 150


def reached_through(site: WSGIApplication, settings: Settings) -> WSGIApplication:
    """The site, which sees a visitor's request as the visitor sent it, and this computer's as it is."""
    public = urlsplit(settings.base_url or "")

    def tunnelled(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _is_from_outside(environ):
            environ["REMOTE_ADDR"] = _visitor(environ)
            environ["HTTP_HOST"] = public.netloc
            environ["wsgi.url_scheme"] = public.scheme
        return site(environ, start_response)

    return tunnelled


def _is_from_outside(environ: WSGIEnvironment) -> bool:
    # The tunnel gives every request both marks, so a visitor who got rid of one would still have the other.
    return "HTTP_X_FORWARDED_FOR" in environ or not is_local_only(f"//{environ.get('HTTP_HOST', '')}")


def _visitor(environ: WSGIEnvironment) -> str:
    """The address that the tunnel added. Those before it are the visitor's own words."""
    address: str = environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
    return address if address and not is_this_computer(address) else "unknown"
