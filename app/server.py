"""Running the site in a production server: gunicorn, or waitress on Windows, where gunicorn cannot run."""

import gc
import logging
import os
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from app import holding
from app.config import Settings

# At most, for each worker. Half may hold polls, which leaves room for 500 stalled clients and for play.
THREADS = 1500
# Browsers keep several connections each, and a room holds 500 players.
CONNECTIONS = 4000
# Windows' select() stops at 512 sockets, and waitress starts all its threads at once.
WINDOWS_CONNECTIONS = 500
WINDOWS_THREADS, WINDOWS_HELD_POLLS = 128, 100
KEEP_ALIVE_SECONDS = 20  # above the slowest poll, so that a waiting phone keeps its connection


def gunicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "on_starting": lambda _arbiter: _allow_more_open_files(),
        # Or each full garbage collection would stall a worker to walk all that start-up has loaded.
        "when_ready": lambda _arbiter: gc.freeze(),
        "pre_fork": _choose_core,
        "post_fork": _keep_to_core,
        "worker_class": "app.worker.Worker",
        "workers": settings.workers,
        "threads": THREADS,
        "worker_connections": CONNECTIONS,
        "keepalive": KEEP_ALIVE_SECONDS,
        "graceful_timeout": 4,  # only a stalled client or a download takes longer
        # A school's other sites set cookies for its whole domain.
        "limit_request_field_size": 32 * 1024,
        # Start-up runs once, so a bad setting is one line and not a loop of dying workers.
        "preload_app": True,
        # The control socket fails for a user without a home folder.
        "control_socket_disable": True,
        # Only TRUSTED_PROXIES grants trust.
        "forwarded_allow_ips": "",
        "logger_class": "app.logs.StdoutLogger",
    }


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


def _choose_core(arbiter: Any, worker: Any) -> None:
    """Where there is a core for each worker and none to spare, each keeps to its own.

    Left free, a worker's threads pass the interpreter lock from core to core, and wait twice as often.
    """
    cores = os.sched_getaffinity(0) if sys.platform == "linux" else set()
    free = cores - {other.core for other in arbiter.WORKERS.values()}
    worker.core = min(free) if free and len(cores) == arbiter.num_workers else None


def _keep_to_core(_arbiter: Any, worker: Any) -> None:
    if sys.platform == "linux" and worker.core is not None:
        with suppress(OSError):  # a sandbox may refuse
            os.sched_setaffinity(0, {worker.core})


def _allow_more_open_files() -> None:
    """macOS starts a process with 256, which one class's connections use up."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 2 * CONNECTIONS)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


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
