"""What machines ask for."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint, Response, jsonify, redirect, url_for
from flask.typing import ResponseReturnValue

from app.store.database import transaction
from app.web.http.assets import asset
from app.web.language import _

blueprint = Blueprint("machines", __name__)


def alive_before(site: WSGIApplication) -> WSGIApplication:
    """The site, with `/livez` answered in front of it. That lets a database sleep, as no sweep follows it."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        answering = Response("ok\n", mimetype="text/plain") if environ["PATH_INFO"] == "/livez" else site
        return answering(environ, start_response)

    return answer


@blueprint.get("/healthz")
def health() -> Response:
    transaction.ping()
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/favicon.ico")
def favicon() -> ResponseReturnValue:
    return redirect(asset("icon.png"))


@blueprint.get("/manifest.json")
def manifest() -> Response:
    """The site's name and icon, for a home screen."""
    return jsonify(
        name=_("Rock Paper Scissors"),
        start_url=url_for("solo.play"),
        # As "standalone", an iPhone would give it cookies of its own, and so make it another player.
        display="minimal-ui",
        background_color="#fff5e1",
        icons=[{"src": asset("icon.svg"), "sizes": "any"}, {"src": asset("icon.png"), "sizes": "180x180"}],
    )
