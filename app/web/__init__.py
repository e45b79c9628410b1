"""The site: a folder for each feature, and what they share."""

from flask import Flask

from app.config import Settings
from app.web import forms, language_menu, masthead, player, templating
from app.web.bots import views as bots_views
from app.web.challenges import views as challenges_views
from app.web.codes import views as codes_views
from app.web.daily import views as daily_views
from app.web.devices import views as devices_views
from app.web.duels import views as duels_views
from app.web.http import bodies, csrf, errors, handover, limits, links, machines, once, stack
from app.web.ladder import views as ladder_views
from app.web.live import polls
from app.web.programs import protocol
from app.web.programs import views as programs_views
from app.web.rooms import views as rooms_views
from app.web.solo import views as solo_views
from app.web.stats import views as stats_views


def init_app(app: Flask, settings: Settings) -> None:
    templating.init_app(app)
    app.context_processor(masthead.values)
    limits.init_app(app, settings)
    errors.init_app(app)

    # These run before each view, in this order.
    language_menu.init_app(app)
    bodies.init_app(app)
    handover.init_app(app)
    once.init_app(app)
    csrf.init_app(app)
    app.before_request(links.lead_to_the_page_meant)
    app.before_request(player.welcome)
    app.after_request(forms.forget_refusal)

    features = (
        codes_views,
        solo_views,
        stats_views,
        ladder_views,
        bots_views,
        daily_views,
        challenges_views,
        duels_views,
        programs_views,
        rooms_views,
        devices_views,
    )
    for routes in (machines, language_menu, *features, protocol, polls):
        app.register_blueprint(routes.blueprint)
    app.wsgi_app = stack.around(app, settings)  # type: ignore[method-assign,assignment]
