"""A browser without scripts, light enough that it does not crowd out the server that it is measuring."""

import csv
import html
import io
import re
import select
import socket
from dataclasses import dataclass
from typing import BinaryIO
from urllib.parse import urlencode

PREFER_PAGE = "Prefer: return=representation\r\n"
_HIDDEN = re.compile(r'<input type="hidden" name="(csrf_token|turn)" value="([^"]*)"')


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    text: str

    def hook(self, name: str) -> str | None:
        found = re.search(rf' data-{name}="([^"]*)"', self.text)
        return html.unescape(found[1]) if found else None

    @property
    def leads_to(self) -> str | None:
        """The page that follows a form that was accepted."""
        return self.headers.get("location" if self.status == 303 else "content-location")

    @property
    def fields(self) -> dict[str, str]:
        return dict(_HIDDEN.findall(self.text))


class Client:
    """One cookie and one kept-alive connection. For use by one thread: `twin` is a second tab."""

    def __init__(self, port: int, cookie: str = "", headers: str = "") -> None:
        self.port = port
        self.headers = headers  # further lines for every request
        self.host = f"127.0.0.1:{port}"
        self.cookie = cookie
        self.fields: dict[str, str] = {}
        self.path = "/"
        self._connection: tuple[socket.socket, BinaryIO] | None = None

    def __del__(self) -> None:
        self.close()

    def twin(self, port: int | None = None) -> "Client":
        other = Client(port or self.port, self.cookie, self.headers)
        other.fields, other.path = dict(self.fields), self.path
        return other

    def close(self) -> None:
        for part in self._connection or ():
            part.close()
        self._connection = None

    def open(self, path: str | None = None) -> Reply:
        """Load a page, and keep its hidden fields for the next form."""
        self.path = path or self.path
        reply = self.request("GET", self.path)
        if reply.status == 303:
            return self.open(reply.headers["location"])
        if reply.status != 200:
            raise RuntimeError(f"GET {self.path} gave {reply.status}")
        self.fields |= reply.fields
        return reply

    def post(self, path: str, **fields: object) -> Reply:
        return self.request("POST", path, urlencode(self.fields | fields).encode())

    def submit(self, path: str, **fields: object) -> Reply:
        """Send a form and follow its redirect."""
        reply = self.post(path, **fields)
        if not reply.leads_to:
            raise RuntimeError(f"POST {path} gave {reply.status}")
        if reply.status == 303:
            return self.open(reply.leads_to)
        self.path = reply.leads_to
        self.fields |= reply.fields
        return reply

    def table(self, path: str) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.request("GET", path).text.removeprefix("\ufeff"))))

    def games(self) -> int:
        return int(re.findall(r'data-tally="games">(\d+)', self.request("GET", "/stats").text)[0])

    def request(self, method: str, path: str, body: bytes = b"") -> Reply:
        return self.exchange(self.message(method, path, body))

    def exchange(self, message: bytes) -> Reply:
        try:
            self.send(message)
            return self.receive()
        except OSError:
            self.close()
            raise

    def message(self, method: str, path: str, body: bytes = b"") -> bytes:
        head = f"{method} {path} HTTP/1.1\r\nHost: {self.host}\r\nCookie: {self.cookie}\r\n{self.headers}"
        if body:
            head += f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        return head.encode("latin-1") + b"\r\n" + body

    def send(self, message: bytes) -> None:
        if self.has_answer():  # to nothing, so the server has hung up
            self.close()
        if self._connection is None:
            connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
            self._connection = connection, connection.makefile("rb")
        self._connection[0].sendall(message)

    def has_answer(self) -> bool:
        if self._connection is None:
            return False
        watcher = select.poll()
        watcher.register(self._connection[0], select.POLLIN)
        return bool(watcher.poll(0))

    def receive(self) -> Reply:
        assert self._connection, "Nothing was sent"
        reply = _read_reply(self._connection[1])
        if reply.headers.get("connection") == "close":
            self.close()
        self.keep_cookie(reply.headers)
        return reply

    def keep_cookie(self, headers: dict[str, str]) -> None:
        if cookie := headers.get("set-cookie"):
            self.cookie = cookie.partition(";")[0]


def read_head(head: bytes) -> tuple[int, dict[str, str]]:
    status_line, *lines = head.decode("latin-1").rstrip().split("\r\n")
    fields = (line.partition(":") for line in lines)
    return int(status_line.split()[1]), {name.lower(): value.strip() for name, _, value in fields}


def _read_reply(stream: BinaryIO) -> Reply:
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        head += stream.readline() or _read_exactly(stream, 1)
    status, headers = read_head(head)
    if headers.get("transfer-encoding") == "chunked":
        body = b"".join(iter(lambda: _read_chunk(stream), b""))
    else:
        body = _read_exactly(stream, int(headers.get("content-length", 0)))
    return Reply(status, headers, body.decode(errors="replace"))


def _read_chunk(stream: BinaryIO) -> bytes:
    return _read_exactly(stream, int(stream.readline() or b"0", 16) + 2)[:-2]


def _read_exactly(stream: BinaryIO, length: int) -> bytes:
    if len(data := stream.read(length)) < length:
        raise ConnectionError("The server hung up in mid-reply")
    return data
