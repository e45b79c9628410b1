"""The site and its tunnel, each in a process of its own. When either ends, or the command does, both do.

The site cannot share the command's process: gunicorn takes over its signals, and forks it for each worker.
"""

import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import NoReturn

from app.errors import StartupError
from app.server import tunnel

# Ctrl+C, `kill`, and a terminal that is closed. Windows lacks the last.
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]

# Serves the site on a socket, under a public address.
Site = Callable[[socket.socket, str], None]


def serve_with_tunnel(site: Site, listener: socket.socket) -> NoReturn:
    _exit_when_told()
    with tunnel.opened_to(listener.getsockname()[1]) as opened:
        print("Opening a tunnel, which takes a few seconds...", flush=True)
        address = opened.wait_for_address()
        server = multiprocessing.Process(target=_run, args=(site, listener, address, opened.process.pid))
        server.start()
        try:
            listener.close()
            while server.is_alive():
                if opened.has_ended():
                    raise StartupError(
                        f"The tunnel has closed ({opened.last_words()}): start again for a new link."
                    )
                server.join(0.2)
        finally:
            server.terminate()
            server.join()
        sys.exit(server.exitcode)


def _run(site: Site, listener: socket.socket, address: str, tunnel_pid: int) -> None:
    _exit_when_told()
    Thread(target=_end_with_the_command, args=[tunnel_pid], daemon=True).start()
    site(listener, address)


def _end_with_the_command(tunnel_pid: int) -> None:
    """A command that is killed outright tidies nothing up, and must not leave this computer online."""
    command = multiprocessing.parent_process()
    assert command
    command.join()
    for pid in (tunnel_pid, os.getpid()):
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)


def _exit_when_told() -> None:
    def leave(_signal: int, _frame: object) -> NoReturn:
        for each in _STOP_SIGNALS:
            signal.signal(each, signal.SIG_IGN)  # or a second Ctrl+C would cut the tidying short
        sys.exit()

    for each in _STOP_SIGNALS:
        signal.signal(each, leave)
