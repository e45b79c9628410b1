"""gunicorn's options, for `rps serve` and for a plain `gunicorn wsgi:app` alike."""

import gc
import logging
import os
import resource
import signal
import time
from threading import Thread
from typing import Any

from uvicorn_worker import UvicornWorker

from app.config import Settings
from app.server.connections import STOPPING_SECONDS, UVICORN_OPTIONS
from app.server.front import Front

# Browsers keep several connections each, and a room holds 500 players.
OPEN_FILES = 8000


class Uvicorn(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS = UVICORN_OPTIONS  # which is how its manual has it take options


def gunicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "on_starting": lambda _arbiter: _prepare_master(),
        "post_worker_init": lambda worker: _prepare_worker(worker, settings),
        "worker_class": "app.server.options.Uvicorn",
        "workers": settings.workers,
        "graceful_timeout": STOPPING_SECONDS,
        # Start-up runs once, so a bad setting is one line and not a loop of dying workers.
        "preload_app": True,
        # The control socket fails for a user without a home folder.
        "control_socket_disable": True,
        # Only TRUSTED_PROXIES grants trust.
        "forwarded_allow_ips": "",
        "logger_class": "app.server.logs.StdoutLogger",
    }


def _prepare_master() -> None:
    # Or each full garbage collection would stall a worker to walk all that start-up has loaded.
    gc.freeze()
    gc.set_threshold(10_000)  # a page makes thousands of objects, which are gone by its end
    # macOS starts a process with 256, which one class's connections use up.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _prepare_worker(worker: Any, settings: Settings) -> None:
    """Put the front before `wsgi:app`, unless `--worker-class` has asked for a plain WSGI worker."""
    if isinstance(worker, Uvicorn):
        worker.wsgi = Front(worker.wsgi, settings)
        logging.getLogger("uvicorn.error").setLevel("ERROR")  # or each stranger's broken request is a line
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # uvicorn stops at it, and then raises it once more
        Thread(target=_stop_with_the_master, args=[worker], daemon=True).start()


def _stop_with_the_master(worker: Any) -> None:
    """Left to itself, uvicorn would outlive a master that has quit or was killed, and keep its port."""
    while worker.alive and os.getppid() == worker.ppid:
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)
