"""The limit on what a request may send."""

from flask import Flask, abort, request

from app.config import MAX_BODY_BYTES


def init_app(app: Flask) -> None:
    # Werkzeug cuts a chunked body off at this limit without a word. The spare byte gives it away.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1

    @app.before_request
    def refuse_too_much() -> None:
        if request.method == "POST" and len(request.get_data()) > MAX_BODY_BYTES:
            abort(413)
