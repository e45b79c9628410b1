"""Where the site is, as its players see it: behind proxies, under a sub-path, or on the local network."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import current_app, request


def public_url(path: str) -> str:
    """The whole link for a path from `url_for`, to be sent to someone else."""
    base_url: str | None = current_app.config["SETTINGS"].base_url
    origin = base_url.removesuffix(request.script_root) if base_url else f"{request.scheme}://{request.host}"
    return origin + path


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
