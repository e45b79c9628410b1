"""gunicorn's options, for `rps serve` and for a plain `gunicorn wsgi:app` alike."""

import gc
from typing import Any

from app.config import Settings
from app.server import cores

# The most threads in a worker. Half may hold polls, which leaves room for 500 stalled clients and for play.
THREADS = 1500
# The most connections to a worker. Browsers keep several each, and a room holds 500 players.
CONNECTIONS = 4000
KEEP_ALIVE_SECONDS = 20  # above the slowest poll, so that a waiting phone keeps its connection


def gunicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "on_starting": lambda _arbiter: _allow_more_open_files(),
        # Or each full garbage collection would stall a worker to walk all that start-up has loaded.
        "when_ready": lambda _arbiter: gc.freeze(),
        "pre_fork": cores.choose,
        "post_fork": cores.keep_to,
        "worker_class": "app.server.worker.Worker",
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
        "logger_class": "app.server.logs.StdoutLogger",
    }


def _allow_more_open_files() -> None:
    # macOS starts a process with 256, which one class's connections use up.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 2 * CONNECTIONS)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
