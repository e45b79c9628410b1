"""A bad connection: a loopback proxy that spoils the requests it is told to."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import Enum, auto
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self

DELAY_SECONDS = 0.7
SIGN_IN = "/sign-in"


class Fault(Enum):
    DELAY = auto()  # the answer is late
    DROP_REQUEST = auto()  # the site never hears of it
    DROP_ANSWER = auto()  # the site acts, and the browser never hears
    HANG = auto()  # the site acts, and the answer waits for `mend`
    REFUSE = auto()  # a sign-in has run out, and the answer is 401
    REDIRECT = auto()  # or it leads to a sign-in page here
    REDIRECT_AWAY = auto()  # or to one under another host name


@dataclass(frozen=True)
class Request:
    method: str
    path: str


class Network(ThreadingHTTPServer):
    """`plan` chooses the fault for each request that a script makes. Links and files always get through."""

    def __init__(self, site_port: int) -> None:
        super().__init__(("127.0.0.1", 0), _Relay)
        self.site_port = site_port
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.plan: Callable[[Request], Fault | None] = lambda _request: None
        self.requests: list[Request] = []
        self.spoiled: list[Request] = []
        self.mended = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.mend()
        self.shutdown()
        self.server_close()

    def spoil_forms(self, fault: Fault) -> None:
        self.mended.clear()
        self.plan = lambda request: fault if request.method == "POST" else None

    def mend(self) -> None:
        self.plan = lambda _request: None
        self.mended.set()

    def fault_for(self, request: Request) -> Fault | None:
        self.requests.append(request)
        if fault := self.plan(request):
            self.spoiled.append(request)
        return fault


class _Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Network

    def handle(self) -> None:
        with suppress(OSError, HTTPException):  # either end may hang up
            super().handle()

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path == SIGN_IN:
            return self._ask_to_sign_in(200)
        from_script = self.headers["Accept"] == "*/*" and not self.path.startswith("/static/")
        fault = self.server.fault_for(Request(self.command, self.path)) if from_script else None
        if fault is Fault.DROP_REQUEST:
            return self._break_off()
        if fault is Fault.REFUSE:
            return self._ask_to_sign_in(401)
        if fault in (Fault.REDIRECT, Fault.REDIRECT_AWAY):
            host = f"http://localhost:{self.server.server_port}" if fault is Fault.REDIRECT_AWAY else ""
            return self._ask_to_sign_in(302, host)
        with closing(HTTPConnection("127.0.0.1", self.server.site_port, timeout=60)) as site:
            site.request(self.command, self.path, body or None, dict(self.headers))
            answer = site.getresponse()
            content = answer.read()
        if fault is Fault.DROP_ANSWER:
            return self._break_off()
        if fault is Fault.DELAY:
            time.sleep(DELAY_SECONDS)
        if fault is Fault.HANG:
            self.server.mended.wait()
        self.send_response_only(answer.status)
        for name, value in answer.getheaders():
            if name.lower() not in ("connection", "content-length", "transfer-encoding"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)
        return None

    do_POST = do_GET  # noqa: N815

    def _ask_to_sign_in(self, status: int, host: str = "") -> None:
        page = b"<main>Sign in</main>"
        self.send_response_only(status)
        self.send_header("Location", host + SIGN_IN)
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)

    def _break_off(self) -> None:
        # After no bytes at all, a browser would send the request again without telling the page.
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n")
        self.close_connection = True
