"""What machines ask for."""

from flask import Blueprint, Response, redirect
from flask.typing import ResponseReturnValue

from app.store import transaction
from app.web.http.assets import asset

blueprint = Blueprint("machines", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    transaction.ping()
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/favicon.ico")
def favicon() -> ResponseReturnValue:
    return redirect(asset("icon.png"))
