"""Playing with a class."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from app.store.rooms.rooms import IDLE_DAYS
from app.web.rooms import codes, hosting, pages, playing

blueprint = Blueprint("rooms", __name__)
for part in (codes, pages, playing, hosting):
    blueprint.register_blueprint(part.blueprint)


@blueprint.errorhandler(NotFound)
def unknown(_error: NotFound) -> ResponseReturnValue:
    return render_template("rooms/unknown.html", days=IDLE_DAYS, typed=request.args.get("code", "")), 404
