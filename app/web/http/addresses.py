"""Where the site is, as its players see it: behind proxies, under a sub-path, or on the local network."""

import ipaddress
import re
from collections.abc import Iterable
from typing import Literal
from urllib.parse import quote, unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import current_app, request

# The endings of host names that only a local network knows.
_LOCAL_NAMES = (".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")


def public_url(path: str) -> str:
    """The whole link for a path from `url_for`, to be sent to someone else."""
    base_url: str | None = current_app.config["SETTINGS"].base_url
    origin = base_url.removesuffix(request.script_root) if base_url else f"{request.scheme}://{request.host}"
    return origin + path


def on_this_site(address: str) -> str:
    """The address's path and query, under the site's own root."""
    page = quote(re.sub(r"^https?://[^/]*", "", address), safe="/%?&=+,:;@").removeprefix(request.script_root)
    climbs_out = ".." in unquote(page.partition("?")[0]).split("/")
    return f"{request.script_root}/{'' if climbs_out else page.lstrip('/')}"


def reach(url: str) -> Literal["computer", "network"] | None:
    """How far a link works, unless that is everywhere."""
    if is_local_only(url):
        return "computer"
    return "network" if _is_on_one_network(url) else None


def _is_on_one_network(url: str) -> bool:
    try:
        host = (urlsplit(url).hostname or "").rstrip(".")
    except ValueError:
        return False
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_NAMES)
    # A campus may give a laptop a public address, and still let nobody in from outside.
    return not address.is_global or bool(current_app.config.get("SHARING"))


def is_local_only(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or "localhost"
    except ValueError:
        return False
    return host.rpartition(".")[2] == "localhost" or is_this_computer(host)


def is_this_computer(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified


def mounted_at(base_url: str, wsgi_app: WSGIApplication) -> WSGIApplication:
    """The site under the scheme and the sub-path of `BASE_URL`."""
    base = urlsplit(base_url)

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # A proxy may pass the sub-path on or strip it; both come out the same.
        path = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{base.path}/"):
            environ["PATH_INFO"] = path.removeprefix(base.path) or "/"
        environ["SCRIPT_NAME"] = base.path
        environ["wsgi.url_scheme"] = base.scheme
        return wsgi_app(environ, start_response)

    return mounted
