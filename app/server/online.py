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
from ctypes import c_bool
from multiprocessing.queues import SimpleQueue
from threading import Thread
from typing import NoReturn

from app.errors import StartupError
from app.server import tunnel

# Ctrl+C, `kill`, and a terminal that is closed. Windows lacks the last.
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_LOST = (
    "The tunnel has lost its connection, so the link does not work. On this computer, localhost still does. "
    "If the link does not come back in a minute, start again for a new one."
)
_BACK = "The tunnel is connected again, and the link works."
CHECKED_EVERY_SECONDS = 2

# Serves the site on a socket, under a public address. The flag says whether that works just now.
Site = Callable[[socket.socket, str, c_bool], None]


def serve_with_tunnel(site: Site, listener: socket.socket, announce: Callable[[str], None]) -> NoReturn:
    _exit_when_told()
    addresses: SimpleQueue[str] = multiprocessing.SimpleQueue()
    is_up = multiprocessing.RawValue(c_bool, False)
    with tunnel.opened_to(listener.getsockname()[1]) as opened:
        # At once, since it also ends the tunnel if this process is killed.
        server = multiprocessing.Process(
            target=_run, args=(site, listener, addresses, is_up, opened.process.pid)
        )
        server.start()
        try:
            print("Opening a tunnel, which takes a few seconds...", flush=True)
            listener.close()
            addresses.put(address := opened.wait_for_address())
            if _both_last(server, opened, tunnel.NAMING_SECONDS):
                is_up.value = True
                announce(address)
            while _both_last(server, opened, CHECKED_EVERY_SECONDS):
                if is_up.value != opened.is_ready() and not opened.has_ended():
                    is_up.value = not is_up.value
                    print(_BACK if is_up.value else _LOST, flush=True)
        finally:
            server.terminate()
            server.join()
        sys.exit(server.exitcode)


def _both_last(server: multiprocessing.Process, opened: tunnel.Tunnel, seconds: float) -> bool:
    server.join(seconds)
    if opened.has_ended():
        raise StartupError(f"The tunnel has closed ({opened.last_words()}): start again for a new link.")
    return server.is_alive()


def _run(
    site: Site, listener: socket.socket, addresses: "SimpleQueue[str]", is_up: c_bool, tunnel_pid: int
) -> None:
    _exit_when_told()
    Thread(target=_end_with_the_command, args=[tunnel_pid], daemon=True).start()
    site(listener, addresses.get(), is_up)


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
