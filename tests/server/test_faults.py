import resource
import signal
import socket
import sys
from contextlib import ExitStack
from random import Random
from urllib.parse import urlencode

import pytest

from harness import faults
from harness.client import Client
from harness.postgres import Postgres
from harness.servers import Server, wait_until
from tests.databases import on_both_databases


@pytest.fixture
def client(server):
    client = Client(server.port)
    client.open("/")
    return client


def throw_head(client, framing):
    head = f"POST /throw HTTP/1.1\r\nHost: x\r\nCookie: {client.cookie}\r\n{framing}\r\n"
    return f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\n".encode()


def throw_body(client):
    return urlencode(client.fields | {"gesture": "rock"}).encode()


def half_sent_throw(client):
    body = throw_body(client)
    slow = socket.create_connection(("127.0.0.1", client.port), timeout=30)
    slow.sendall(throw_head(client, f"Expect: 100-continue\r\nContent-Length: {len(body)}") + body[:10])
    assert b"100 Continue" in slow.recv(100)
    return slow, body[10:]


@pytest.mark.quick
@on_both_databases
def test_a_match_goes_on_after_a_restart_with_no_secret_set(server, client):
    score = client.submit("/throw", gesture="rock").hook("score")
    server.restart()
    assert client.twin().open("/").hook("score") == score
    client.submit("/throw", gesture="rock")
    assert client.games() == 2


@on_both_databases
def test_acknowledged_throws_survive_kill_9_under_load(server):
    throwers = faults.kill_under_load(server, 3, Random(1))
    assert all(thrower.acknowledged and thrower.is_intact() for thrower in throwers)


def test_silent_connections_and_a_slow_phone_hold_up_nobody(server, client):
    with ExitStack() as open_connections:
        for _ in range(20):
            open_connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        slow, rest = half_sent_throw(client)
        open_connections.enter_context(slow)
        assert client.submit("/throw", gesture="paper").hook("you") == "paper"
        slow.sendall(rest)
        assert b" 303 " in slow.recv(100)
    assert client.games() == 1


@pytest.mark.parametrize(("size", "status"), [(16_384, 303), (16_385, 413), (40_000, 413)])
def test_the_body_limit_holds_chunked_or_not(client, size, status):
    body = (throw_body(client) + b"&padding=").ljust(size, b"x")
    chunked = throw_head(client, "Transfer-Encoding: chunked") + b"%x\r\n%b\r\n0\r\n\r\n" % (size, body)
    for reply in (client.exchange(chunked), client.twin().request("POST", "/throw", body)):
        assert (reply.status, "Back to the game" in reply.text) == (status, status == 413)


def test_sigterm_finishes_the_request_under_way(server, client):
    slow, rest = half_sent_throw(client)
    with slow:
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: "Handling signal: term" in server.stdout.read_text(), "the signal to arrive")
        slow.sendall(rest)
        assert b" 303 " in slow.recv(100)
    assert server.process.wait(60) == 0
    server.restart()
    assert client.games() == 1


def test_a_full_disk_gives_503_and_recovers(tmp_path):
    with Server(tmp_path, WEB_CONCURRENCY="1") as server:
        client = Client(server.port)
        client.open("/")
        client.submit("/new", format="endless")
        # No file of the worker's may then grow. `benchmarks.faults` fills a real disk.
        (worker,) = server.workers()
        full = (tmp_path / "rps.sqlite3-wal").stat().st_size
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (full, resource.RLIM_INFINITY))
        refusal = client.post("/throw", gesture="rock")
        assert (refusal.status, "Your game is safe" in refusal.text) == (503, True)
        assert client.games() == 0
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        client.submit("/throw", gesture="rock")
        assert client.games() == 1


@pytest.mark.usefixtures("postgres")
def test_the_site_recovers_by_itself_after_postgresql_restarts(tmp_path):
    with Postgres() as database, Server(tmp_path, DATABASE_URL=database.new_database()) as server:
        client = Client(server.port)
        client.open("/")
        database.stop()
        replies = [
            client.request("GET", "/healthz"),
            client.request("GET", "/"),
            client.post("/throw", gesture="r"),
        ]
        assert [(reply.status, "Back in a moment" in reply.text) for reply in replies] == [(503, True)] * 3
        database.start()
        client.submit("/throw", gesture="rock")
        assert client.games() == 1


@on_both_databases
def test_generated_bad_requests_break_nothing_and_stay_out_of_the_log(server, app):
    statuses, bystanders_untouched = faults.send_bad_requests(
        server.port, faults.routes_of(app), 800, Random(1)
    )
    assert {200, 303, 400, 403, 404, 405} <= set(statuses)
    assert max(statuses) < 500
    assert bystanders_untouched
    assert "Listening at" in server.stdout.read_text()
    assert all("[INFO]" in line for line in server.stdout.read_text().splitlines())
    assert server.stderr.read_text() == ""


def test_a_low_limit_on_open_files_does_not_turn_a_class_away(tmp_path):
    command = ["sh", "-c", f"ulimit -Sn 64; exec {sys.executable} -m app serve"]
    with Server(tmp_path, command=command) as server:
        phones = [Client(server.port) for _ in range(200)]
        assert {phone.open("/").status for phone in phones} == {200}
