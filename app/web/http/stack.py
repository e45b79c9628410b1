"""The WSGI stack: all that stands between the server and Flask."""

from wsgiref.types import WSGIApplication

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from app.config import Settings
from app.web.http import addresses, assets, headers, machines, representation, tunnelled
from app.web.live import polls


def around(app: Flask, settings: Settings) -> WSGIApplication:
    """Flask in its layers, from the inside out: a request meets the last of them first."""
    site = representation.offered_by(app.wsgi_app)
    site = polls.held_before(site, app.extensions["lookout"])
    site = machines.alive_before(site)
    site = headers.added_to(site)
    site = assets.served_before(site, app, settings)
    if app.config.get("TUNNEL"):
        # It is the only proxy, and unlike any other it has this computer's own browser beside it.
        return tunnelled.reached_through(site, settings)
    if settings.base_url:
        site = addresses.mounted_at(settings.base_url, site)
    if hops := settings.trusted_proxies:
        site = ProxyFix(site, x_for=hops, x_proto=hops, x_host=hops, x_prefix=hops)
    return site
