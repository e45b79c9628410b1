"""Keeping each gunicorn worker to a core of its own, on Linux.

Left free, a worker's threads pass the interpreter lock from core to core, and wait twice as often.
"""

import os
import sys
from contextlib import suppress
from typing import Any


def choose(arbiter: Any, worker: Any) -> None:
    """Give a new worker a free core, where there is one for each worker and none to spare."""
    cores = os.sched_getaffinity(0) if sys.platform == "linux" else set()
    free = cores - {other.core for other in arbiter.WORKERS.values()}
    worker.core = min(free) if free and len(cores) == arbiter.num_workers else None


def keep_to(_arbiter: Any, worker: Any) -> None:
    if sys.platform == "linux" and worker.core is not None:
        with suppress(OSError):  # a sandbox may refuse
            os.sched_setaffinity(0, {worker.core})
