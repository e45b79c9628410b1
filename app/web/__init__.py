"""The site: one blueprint per feature, and what they share."""

from flask import Flask
from flask_wtf import CSRFProtect

from app.config import Settings
from app.web import (
    addresses,
    assets,
    codes,
    duels,
    errors,
    handover,
    headers,
    language,
    limits,
    links,
    live,
    player,
    representation,
    rooms,
    site,
    solo,
    stats,
    templating,
)


def init_app(app: Flask, settings: Settings) -> None:
    # A tab may stay open for days, and a proxy may rewrite Host. The token itself is the protection.
    app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    app.jinja_environment = templating.SiteEnvironment  # type: ignore[assignment]
    language.init_app(app)
    representation.init_app(app)
    assets.init_app(app, settings)
    addresses.init_app(app, settings)
    handover.init_app(app)
    CSRFProtect(app)
    limits.init_app(app, settings)
    errors.init_app(app)
    app.before_request(links.lead_to_the_page_meant)
    app.before_request(player.welcome_newcomer)
    app.after_request(headers.protect)
    for feature in (site, codes, solo, stats, duels, rooms, live):
        app.register_blueprint(feature.blueprint)
