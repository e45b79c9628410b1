"""Running the site: uvicorn serves the front, in gunicorn's workers or, on Windows, in this one process."""

import logging
import os
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from flask import Flask

from app.config import Settings
from app.server.connections import STOPPING_SECONDS, UVICORN_OPTIONS
from app.server.front import Front


def serve(app: Flask, listener: socket.socket, settings: Settings) -> None:
    if sys.platform == "win32":
        serve_in_one_process(app, listener, settings)
    else:
        _serve_with_gunicorn(app, listener, settings)


def serve_in_one_process(app: Flask, listener: socket.socket, settings: Settings) -> None:
    logging.basicConfig(stream=sys.stdout)
    config = uvicorn.Config(
        Front(app, settings),
        workers=1,  # or it would read WEB_CONCURRENCY, and choose a loop that stops at 512 sockets
        log_config=None,
        log_level="error",
        timeout_graceful_shutdown=STOPPING_SECONDS,
        **UVICORN_OPTIONS,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _serve_with_gunicorn(app: Flask, listener: socket.socket, settings: Settings) -> None:
    os.environ["WEB_CONCURRENCY"] = str(settings.workers)  # gunicorn reads it on import, less forgivingly
    from gunicorn.app.base import BaseApplication

    from app.server.options import gunicorn_options

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            own = {"bind": f"fd://{listener.detach()}", "when_ready": _stop_when_the_terminal_closes}
            for name, value in (gunicorn_options(settings) | own).items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            return app

    Server().run()


def _stop_when_the_terminal_closes(_arbiter: object) -> None:
    signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))  # gunicorn would reload
