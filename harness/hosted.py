"""A free host on loopback: the settings in render.yaml, and a database that counts traffic and can sleep."""

import re
import socket
import time
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread
from typing import Self

from sqlalchemy import make_url

from harness.client import PREFER_PAGE, Client
from harness.servers import ROOT, Server

RENDER_SERVICE = (ROOT / "render.yaml").read_text()
RENDER_SETTINGS = dict(re.findall(r'key: (\w+).*\n +value: "(.*)"', RENDER_SERVICE))


class HostedDatabase:
    """A relay in front of a real database. The first connection wakes it, and all wait until it is up."""

    def __init__(self, database_url: str, waking_seconds: float = 0.0) -> None:
        real = make_url(database_url)
        self.waking_seconds = waking_seconds
        self.traffic = 0  # bytes, both ways
        self._real_port = real.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._lock = Lock()
        self._open: list[socket.socket] = []
        self._up_at: float | None = None
        self.url = str(real.set(port=self._listener.getsockname()[1]))

    def __enter__(self) -> Self:
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        _hang_up(self._listener)
        self.fall_asleep()

    @property
    def is_asleep(self) -> bool:
        return self._up_at is None

    def fall_asleep(self) -> None:
        with self._lock:
            self._up_at = None
            while self._open:
                _hang_up(self._open.pop())

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                Thread(target=self._serve, args=[self._listener.accept()[0]], daemon=True).start()

    def _serve(self, near: socket.socket) -> None:
        with self._lock:
            self._up_at = up_at = self._up_at or time.monotonic() + self.waking_seconds
        time.sleep(max(0, up_at - time.monotonic()))
        far = socket.create_connection(("127.0.0.1", self._real_port))
        with self._lock:
            self._open += [near, far]
        Thread(target=self._pass_on, args=(far, near), daemon=True).start()
        self._pass_on(near, far)

    def _pass_on(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(2**16):
                with self._lock:
                    self.traffic += len(data)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


def peak_megabytes(server: Server) -> float:
    """The sum of each process's most resident memory, so pages that they share are counted in each."""
    assert server.process
    files = [Path(f"/proc/{pid}/status") for pid in [server.process.pid, *server.workers()]]
    return sum(int(re.findall(r"VmHWM:\s*(\d+)", file.read_text())[0]) for file in files) / 1024


def seat_a_class(port: int, size: int) -> tuple[Client, list[Client]]:
    host = Client(port, headers=PREFER_PAGE)
    host.open("/rooms")
    host.submit("/rooms")
    phones = [Client(port, headers=PREFER_PAGE) for _ in range(size)]
    for phone in phones:
        phone.open(host.path)
        phone.submit(f"{host.path}/join")
    return host, phones


def wait_together(polls: dict[Client, str], seconds: float) -> None:
    """Hold each page's poll to its end, with no news."""
    for page, poll in polls.items():
        page.send(page.message("GET", f"{poll}?wait={seconds}"))
    replies = [page.receive() for page in polls]
    assert {(reply.status, reply.headers.get("preference-applied")) for reply in replies} == {(204, "wait")}


def _hang_up(connection: socket.socket) -> None:
    with connection, suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
