"""Playing with a class."""

from flask import Blueprint
from werkzeug.exceptions import NotFound

from app.web import codes
from app.web.rooms import hosting, pages, playing

blueprint = Blueprint("rooms", __name__)
for part in (pages, playing, hosting):
    blueprint.register_blueprint(part.blueprint)
blueprint.register_error_handler(NotFound, codes.unknown)
