"""The routes of rooms, a file for each kind of thing that people do there."""

from flask import Blueprint
from werkzeug.exceptions import NotFound

from app.web.codes import unknown
from app.web.rooms.views import (
    answering,
    downloads,
    experiments,
    hosts,
    joining,
    leagues,
    line_ups,
    managing,
    pages,
    playing,
    running,
    stepping,
)

blueprint = Blueprint("rooms", __name__)
for part in (
    pages,
    joining,
    playing,
    answering,
    running,
    managing,
    hosts,
    downloads,
    experiments,
    leagues,
    line_ups,
    stepping,
):
    blueprint.register_blueprint(part.blueprint)
blueprint.register_error_handler(NotFound, unknown.page)
