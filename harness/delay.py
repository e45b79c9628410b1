"""A loopback proxy that makes a database seem far away."""

import multiprocessing
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from sqlalchemy import make_url


@contextmanager
def delayed(database_url: str, seconds: float) -> Iterator[str]:
    """The URL to use in the database's place, with this delay each way."""
    url = make_url(database_url)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # A process of its own, so that a busy benchmark adds nothing to the delay.
        proxy = multiprocessing.Process(target=_relay, args=(listener, url.port, seconds), daemon=True)
        proxy.start()
        try:
            yield str(url.set(port=listener.getsockname()[1]))
        finally:
            proxy.kill()
            proxy.join()


def _relay(listener: socket.socket, port: int, seconds: float) -> None:
    while True:
        near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        for source, sink in ((near, far), (far, near)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            Thread(target=_pass_on, args=(source, sink, seconds), daemon=True).start()


def _pass_on(source: socket.socket, sink: socket.socket, seconds: float) -> None:
    with suppress(OSError):
        while data := source.recv(2**20):
            time.sleep(seconds)
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
