"""Clients that are slow, silent or heavily laden."""

import os
import resource
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import pytest

from app.server.connections import MAX_HEAD_BYTES, SENDING_SECONDS
from harness.client import Client
from harness.servers import Server, accepts, wait_until

HEAD = b"POST /throw HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"
STALLS = (
    b"",
    HEAD,
    HEAD + b"Content-Length: 100\r\n\r\ngesture=",
    HEAD + b"Transfer-Encoding: chunked\r\n\r\n9\r\ngest",
    b"GET /livez HTTP/1.1\r\nHost: x\r\n\r\n" + HEAD,  # which keeps its connection for half of another
    b"GET /healthz HTTP/1.0\r\n\r\n",  # and then never hangs up
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), WEB_CONCURRENCY="1") as server:
        yield server


def is_closed(connection):
    try:
        return connection.recv(4096) == b""
    except BlockingIOError:
        return False
    except ConnectionError:
        return True


@contextmanager
def stalled_connections(port):
    """Hundreds that stop at each stage of a request, and one for the test to trickle a header through."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1024), hard))
    with ExitStack() as stack:

        def stall(sent):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            connection.sendall(sent)
            connection.setblocking(False)
            return connection

        yield [stall(sent) for sent in STALLS * 110], stall(HEAD + b"Padding: ")


def test_stalled_connections_keep_nobody_out(site):
    with stalled_connections(site.port) as (stalled, trickling):
        player = Client(site.port)
        player.open("/")
        assert player.submit("/throw", gesture="rock").hook("you") == "rock"
        assert not any(map(is_closed, [*stalled[:4], trickling])), "the player was served meanwhile"
        assert all("[INFO]" in line for line in site.stdout.read_text().splitlines())


def test_stalled_connections_are_closed_in_time(tmp_path):
    hasty = "from app import cli; from app.server import connections as c; c.SENDING_SECONDS = 2; cli.main()"
    with (
        Server(tmp_path, command=[sys.executable, "-c", hasty, "serve"], WEB_CONCURRENCY="1") as site,
        stalled_connections(site.port) as (stalled, trickling),
    ):

        def all_are_closed():
            with suppress(ConnectionError):
                trickling.send(b"x")
            return all(map(is_closed, [trickling, *stalled]))

        wait_until(all_are_closed, "the stalled connections to close", seconds=2 * SENDING_SECONDS)
        assert all("[INFO]" in line for line in site.stdout.read_text().splitlines()[1:])


def test_a_first_request_that_stalls_under_tls_is_closed_too(tmp_path):
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *certify.split()], cwd=tmp_path, check=True, capture_output=True)
    hasty = "import app.server.connections as c, gunicorn.app.wsgiapp as g; c.SENDING_SECONDS = 1; g.run()"
    tls = ["--certfile", tmp_path / "cert.pem", "--keyfile", tmp_path / "key.pem"]
    server = Server(tmp_path, options=tls, WEB_CONCURRENCY="1")
    server.command[1:3] = ["-c", hasty]
    trusting = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    with ExitStack() as stack:
        stack.callback(server.kill)
        server.launch()
        wait_until(lambda: accepts(server.port), "the server to start")

        def connect(sent, secure=True):
            connection = socket.create_connection(("127.0.0.1", server.port), timeout=SENDING_SECONDS)
            if secure:
                connection = trusting.wrap_socket(connection, server_hostname="localhost")
            stack.enter_context(connection).sendall(sent)
            return connection

        half_a_handshake = connect(b"\x16\x03\x01", secure=False)
        half_a_handshake.settimeout(90)  # the event loop gives a handshake a minute
        for stalled in [half_a_handshake, *map(connect, STALLS[:4])]:
            with suppress(ConnectionError, ssl.SSLError):
                while stalled.recv(4096):
                    pass
        assert b" 200 " in connect(STALLS[-1]).recv(100)
        assert "Traceback" not in server.stdout.read_text()


def test_half_a_form_is_not_played(site):
    player = Client(site.port)
    player.open("/")
    form = urlencode(player.fields | {"gesture": "rock"}).encode()
    head = HEAD + f"Cookie: {player.cookie}\r\nContent-Length: {len(form)}\r\n\r\n".encode()
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(head + form[:-2])
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100) == b""
    assert player.games() == 0


def test_a_schools_other_cookies_do_no_harm(site):
    player = Client(site.port)
    player.open("/")
    player.submit("/throw", gesture="rock")
    player.cookie = "".join(f"other{number}={'x' * 4000}; " for number in range(4)) + player.cookie
    assert player.games() == 1


def test_headers_without_end_are_refused(site):
    player = Client(site.port, cookie="other=" + "x" * MAX_HEAD_BYTES)
    assert player.request("GET", "/").status == 431


def test_an_address_that_is_not_ascii_breaks_nothing(site):
    for path in ("/?é", "/é", "/%ff", "/live/d/X/0?page=%ff&wait=é"):
        assert Client(site.port).request("GET", path).status < 500
    assert "Traceback" not in site.stdout.read_text()


ENDLESS_FILE = """
from app import cli
from app.server import connections
from app.web.downloads import csv_download
from app.web.stats import views

connections.RECEIVING_SECONDS = 3
views.blueprint.get("/endless.csv")(lambda: csv_download("a.csv", ["x"], iter(lambda: ["x" * 1000], None)))
cli.main()
"""


def test_downloads_that_nobody_reads_hold_no_thread_and_are_closed_in_time(tmp_path):
    command = [sys.executable, "-c", ENDLESS_FILE, "serve"]
    with Server(tmp_path, command=command, WEB_CONCURRENCY="1") as site:
        player, stalled = Client(site.port), [Client(site.port) for _ in range(12)]
        player.open("/")
        open_files = Path(f"/proc/{site.workers()[0]}/fd")

        def sockets():
            return sum("socket" in os.path.realpath(file) for file in open_files.iterdir())

        before = sockets()
        for client in stalled:
            client.send(client.message("GET", "/endless.csv"))
        wait_until(lambda: all(map(Client.has_answer, stalled)), "every download to begin")
        assert player.submit("/throw", gesture="rock").hook("you") == "rock"
        assert sockets() > before
        wait_until(lambda: sockets() <= before, "the downloads to be closed", seconds=30)
        assert all("[INFO]" in line for line in site.stdout.read_text().splitlines()[1:])


def test_a_form_that_offers_http_2_as_javas_client_does_keeps_its_body(site):
    offer = "Connection: Upgrade, HTTP2-Settings\r\nHTTP2-Settings: AAEAAEAA\r\nUpgrade: h2c\r\n"
    player = Client(site.port, headers=offer)
    player.open("/")
    assert player.submit("/throw", gesture="rock").hook("you") == "rock"
