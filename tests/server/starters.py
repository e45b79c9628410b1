"""What the starter files' tests share: a file with a student's part in it, and stand-ins to play against."""

import select
import socket
import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pytest

from harness.programs import RUNS_WITH
from harness.servers import ROOT

ADDRESS, MARKER = "YOUR ADDRESS", "The rest talks to the site"
PATH = "/rps/b/" + "0123456789abcdef" * 2

needs_all_three = pytest.mark.skipif(not all(RUNS_WITH.values()), reason="Java or Node is not installed")
each_language = pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.skipif(not program, reason=f"Nothing here runs {name}"))
        for name, program in RUNS_WITH.items()
    ],
)


def with_part(text, part):
    """The file with everything above its marker's line replaced."""
    return part + text[text.rindex("\n", 0, text.index(MARKER)) :]


def starter_text(name, address, part=None):
    text = (ROOT / "templates" / "programs" / name).read_text().replace(ADDRESS, address)
    return with_part(text, part) if part else text


def certify(folder):
    """Make a certificate. Gives the options and the environment with which each file trusts it."""
    commands = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=school -addext subjectAltName=IP:127.0.0.1 "
        "-keyout privkey.pem -out fullchain.pem",
        "keytool -importcert -noprompt -file fullchain.pem -keystore trusted -storepass secret",
    )
    for command in commands:
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    java = [f"-Djavax.net.ssl.trustStore={folder / 'trusted'}", "-Djavax.net.ssl.trustStorePassword=secret"]
    environment = dict.fromkeys(["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"], str(folder / "fullchain.pem"))
    return {"Bot.java": java}, environment


class _StandIn(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.host, self.connections = f"127.0.0.1:{self.server_port}", 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections += 1
        with suppress(OSError):  # the program may hang up
            super().handle()

    def log_message(self, *_line):
        pass

    def answer(self, status, text, headers=()):
        self.send_response(status)
        for header in [("Content-Length", len(text)), *headers]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())


class Site(_StandIn):
    """Speaks the protocol, with opponents who throw rock. It starts its matches `series` times.

    `faults` has a status for each request in turn, where None lets it through and 0 never answers.
    """

    def __init__(self, matches=3, rounds=4, series=1, faults=(), certificates=None):
        super().__init__(_Playing)
        self.matches, self.rounds, self.series, self.faults = matches, rounds, series, list(faults)
        self.throws = []
        self.address = f"{'https' if certificates else 'http'}://{self.host}{PATH}"
        if certificates:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificates / "fullchain.pem", certificates / "privkey.pem")
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def lines_after(self, throws):
        if throws:
            self.throws.append(throws)
            yield f"round {throws.upper().replace('?', 'S')} {'R' * self.matches}"
        if len(self.throws) == self.rounds * self.series:
            yield from ("say The end.", "bye")
            return
        if len(self.throws) % self.rounds == 0:
            yield f"start {self.matches}"
        yield f"turn {len(self.throws)}"


class _Playing(_Handler):
    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == 0:
            self.rfile.read()
        elif fault:
            leads = [("Location", f"http://{self.server.host}/sign-in")] if 300 <= fault < 400 else []
            self.answer(fault, "<h1>Something else</h1>", leads)
        elif self.path.removeprefix(f"http://{self.server.host}") != PATH:
            self.answer(404, "<h1>Not found</h1>")
        else:
            lines = self.server.lines_after(form.get("throws", [""])[0])
            self.answer(200, "".join(f"{line}\n" for line in lines))


class Proxy(_StandIn):
    """A web proxy that leads to one site, whichever is asked for. `login` is the header that it demands."""

    def __init__(self, site, login=None):
        super().__init__(_Relaying)
        self.site, self.login, self.asked_for = site, login, []


class _Relaying(_Handler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers["Proxy-Authorization"] != self.server.login:
            self.answer(407, "", [("Proxy-Authenticate", 'Basic realm="school"')])
            return
        self.server.asked_for.append(self.path)
        self.close_connection = True
        with socket.create_connection(self.server.site.server_address) as site:
            site.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            if self.command == "CONNECT":
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                site.sendall(f"{self.requestline}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
            other = {site: self.connection, self.connection: site}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)

    do_CONNECT = do_POST  # noqa: N815
