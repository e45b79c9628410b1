"""Clients that are slow, silent or heavily laden."""

import resource
import socket
import sys
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlencode

import pytest

from app.server.worker import SENDING_SECONDS
from harness.client import Client
from harness.servers import Server, wait_until

HEAD = b"POST /throw HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"
STALLS = (
    b"",
    HEAD,
    HEAD + b"Content-Length: 100\r\n\r\ngesture=",
    HEAD + b"Transfer-Encoding: chunked\r\n\r\n9\r\ngest",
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

        yield [stall(sent) for sent in STALLS * 125], stall(HEAD + b"Padding: ")


def test_stalled_connections_keep_nobody_out(site):
    with stalled_connections(site.port) as (stalled, trickling):
        player = Client(site.port)
        player.open("/")
        assert player.submit("/throw", gesture="rock").hook("you") == "rock"
        assert not any(map(is_closed, [*stalled[:4], trickling])), "the player was served meanwhile"
        assert all("[INFO]" in line for line in site.stdout.read_text().splitlines())


def test_stalled_connections_are_closed_in_time(tmp_path):
    hasty = "from app import cli; from app.server import worker; worker.SENDING_SECONDS = 2; cli.main()"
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
