"""Where the site is, as its players see it: behind proxies, under a sub-path, or on the local network."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, current_app, request
from werkzeug.middleware.proxy_fix import ProxyFix

from app.config import Settings


def init_app(app: Flask, settings: Settings) -> None:
    wsgi_app: WSGIApplication = app.wsgi_app
    if settings.base_url:
        wsgi_app = _mounted_at(settings.base_url, wsgi_app)
    if hops := settings.trusted_proxies:
        wsgi_app = ProxyFix(wsgi_app, x_for=hops, x_proto=hops, x_host=hops, x_prefix=hops)
    app.wsgi_app = wsgi_app  # type: ignore[method-assign,assignment]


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


def _mounted_at(base_url: str, wsgi_app: WSGIApplication) -> WSGIApplication:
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
