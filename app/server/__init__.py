"""Running the site in a production server: gunicorn, or waitress on Windows, where gunicorn cannot run."""

import logging
import os
import socket
import sys
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from app import holding
from app.config import Settings
from app.server.options import KEEP_ALIVE_SECONDS, gunicorn_options

__all__ = ["gunicorn_options", "serve", "serve_with_waitress"]

# The limits under waitress. Windows' select() stops at 512 sockets, and all the threads start at once.
WINDOWS_CONNECTIONS = 500
WINDOWS_THREADS, WINDOWS_HELD_POLLS = 128, 100


def serve(app: Flask, listener: socket.socket, settings: Settings) -> None:
    if sys.platform == "win32":
        serve_with_waitress(app, listener)
    else:
        _serve_with_gunicorn(app, listener, settings)


def serve_with_waitress(app: Flask, listener: socket.socket) -> None:
    import waitress

    def holding_polls(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        has_gone = environ["waitress.client_disconnected"]
        environ[holding.ENVIRON_KEY] = holding.Holding(WINDOWS_HELD_POLLS, has_gone)
        return app(environ, start_response)

    logging.basicConfig(stream=sys.stdout)
    waitress.serve(
        holding_polls,
        sockets=[listener],
        threads=WINDOWS_THREADS,
        connection_limit=WINDOWS_CONNECTIONS,
        channel_timeout=KEEP_ALIVE_SECONDS,
        channel_request_lookahead=1,  # or it would not notice a client hanging up
        clear_untrusted_proxy_headers=False,  # TRUSTED_PROXIES decides
    )


def _serve_with_gunicorn(app: Flask, listener: socket.socket, settings: Settings) -> None:
    os.environ["WEB_CONCURRENCY"] = str(settings.workers)  # gunicorn reads it on import, less forgivingly
    from gunicorn.app.base import BaseApplication
    from gunicorn.arbiter import Arbiter

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in (gunicorn_options(settings) | {"bind": f"fd://{listener.detach()}"}).items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            return app

    class Master(Arbiter):  # type: ignore[misc]
        handle_hup = Arbiter.handle_term  # the terminal was closed, and there is nothing to reload

    Master(Server()).run()
