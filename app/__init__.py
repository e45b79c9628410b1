"""Rock, paper, scissors on the web."""

import os
from collections.abc import Mapping
from random import SystemRandom
from typing import Any

from flask import Flask, request

from app import store, web
from app.config import RESOURCES, read_settings

__version__ = "2.0.0"


class Site(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Name the route and not the address, which may hold a program's key or a private link."""
        self.logger.error("Exception on %s [%s]", request.url_rule, request.method, exc_info=exc_info)


def create_app(overrides: Mapping[str, object] | None = None) -> Flask:
    """Build the site. `overrides` takes the environment's settings, and Flask's own, by name.

    `RANDOM_SOURCE`, a `random.Random`, takes the place of the operating system's, so that a test can seed it.
    """
    overrides = overrides or {}
    settings = read_settings({**os.environ, **overrides})
    app = Site(__name__, template_folder=RESOURCES / "templates", static_folder=None)
    app.config.update(overrides, SETTINGS=settings)
    app.config.setdefault("RANDOM_SOURCE", SystemRandom())
    store.init_app(app, settings)
    web.init_app(app, settings)
    return app
