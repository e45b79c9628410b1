"""Playing with a class, or with a group round a table."""

from flask import Blueprint
from werkzeug.exceptions import NotFound

from app.web import codes
from app.web.rooms import downloads, hosts, joining, managing, pages, playing, running
from app.web.rooms.kinds.experiment import revealing

blueprint = Blueprint("rooms", __name__)
for part in (pages, joining, playing, running, managing, hosts, downloads, revealing):
    blueprint.register_blueprint(part.blueprint)
blueprint.register_error_handler(NotFound, codes.unknown)
