"""Where the site is, as its players see it: behind proxies, under a sub-path, or on the local network."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, current_app, redirect, request
from werkzeug import Response
from werkzeug.middleware.proxy_fix import ProxyFix

from app.config import Settings


def init_app(app: Flask, settings: Settings) -> None:
    wsgi_app: WSGIApplication = app.wsgi_app
    if settings.base_url:
        wsgi_app = _mounted_at(settings.base_url, wsgi_app)
    if hops := settings.trusted_proxies:
        wsgi_app = ProxyFix(wsgi_app, x_for=hops, x_proto=hops, x_host=hops, x_prefix=hops)
    app.wsgi_app = wsgi_app  # type: ignore[method-assign,assignment]
    if app.config.get("SHARING"):
        app.before_request(_leave_localhost)


def public_url(path: str) -> str:
    """The whole link for a path from `url_for`, to be sent to someone else."""
    base_url: str | None = current_app.config["SETTINGS"].base_url
    origin = base_url.removesuffix(request.script_root) if base_url else f"{request.scheme}://{request.host}"
    return origin + path


def is_local_only(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or "localhost"
        if host.rpartition(".")[2] == "localhost":
            return True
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


def _leave_localhost() -> Response | None:
    """Cookies are per host name, so the person sharing would otherwise become two players."""
    shared = public_url(request.script_root + request.full_path.removesuffix("?"))
    elsewhere = urlsplit(shared).netloc != request.host
    is_page = request.method == "GET" and request.endpoint != "site.health"
    return redirect(shared) if is_page and elsewhere and is_local_only(request.host_url) else None
