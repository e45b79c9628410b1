"""The site: one blueprint per feature, and what they share."""

from flask import Flask

from app.config import Settings
from app.web import (
    addresses,
    assets,
    challenges,
    chooser,
    codes,
    csrf,
    duels,
    errors,
    handover,
    headers,
    ladder,
    limits,
    links,
    player,
    polls,
    representation,
    rooms,
    site,
    solo,
    stats,
    templating,
)


def init_app(app: Flask, settings: Settings) -> None:
    templating.init_app(app)
    chooser.init_app(app)
    representation.init_app(app)
    polls.init_app(app)
    headers.init_app(app)
    assets.init_app(app, settings)
    addresses.init_app(app, settings)
    handover.init_app(app)
    csrf.init_app(app)
    limits.init_app(app, settings)
    errors.init_app(app)
    app.before_request(links.lead_to_the_page_meant)
    app.before_request(player.welcome_newcomer)
    for feature in (site, chooser, codes, solo, stats, ladder, challenges, duels, rooms, polls):
        app.register_blueprint(feature.blueprint)
