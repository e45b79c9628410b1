"""The WSGI stack: all that stands between the server and Flask."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from app import holding
from app.config import Settings
from app.web.http import addresses, assets, headers, machines, representation, tunnelled
from app.web.live import polls


def around(app: Flask, settings: Settings) -> WSGIApplication:
    """Flask in its layers, from the inside out: a request meets the last of them first."""
    site = _on_a_thread(app.wsgi_app)
    site = representation.offered_by(site)
    site = polls.answered_before(site)
    site = machines.alive_before(site)
    site = headers.added_to(site)
    site = assets.served_before(site, app, settings)
    if app.config.get("TUNNEL"):
        # It is the only proxy, and unlike any other it has this computer's own browser beside it.
        app.extensions["watcher"].places = tunnelled.HELD_POLLS // settings.workers
        return tunnelled.reached_through(site, settings)
    if settings.base_url:
        site = addresses.mounted_at(settings.base_url, site)
    if hops := settings.trusted_proxies:
        site = ProxyFix(site, x_for=hops, x_proto=hops, x_host=hops, x_prefix=hops)
    return site


def _on_a_thread(flask: WSGIApplication) -> WSGIApplication:
    """The outer layers never wait, so they may run on the server's event loop. Flask may not."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        holding.move_to(holding.Lane.PEOPLE, environ)
        return flask(environ, start_response)

    return answer
