"""Held polls, against real servers."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from harness.client import PREFER_PAGE, Client
from harness.servers import AS_ON_WINDOWS, Server, free_port, wait_until
from tests.databases import on_both_databases

HELD_AND_CHANGED, HELD_TO_THE_END, NOT_HELD = (200, "wait"), (204, "wait"), (204, None)
_FEWER = "from app import cli; from app.store.live import watcher; watcher.MOST_HELD = 4; cli.main()"
WITH_FOUR_PLACES = [sys.executable, "-c", _FEWER, "serve"]


@pytest.fixture
def threads():
    with ThreadPoolExecutor(20) as pool:
        yield pool


def duel(port, friends_port=None):
    """The poll of someone who has thrown, and the friend whose throw would end the wait."""
    first, second = Client(port, headers=PREFER_PAGE), Client(friends_port or port, headers=PREFER_PAGE)
    first.open("/duels")
    first.submit("/duels")
    second.open(first.path)
    second.submit(f"{first.path}/join")
    first.open()
    return first.submit(f"{first.path}/throw", gesture="rock").hook("live"), second


def poll(port, url, wait=20):
    reply = Client(port).request("GET", f"{url}?wait={wait}")
    return reply.status, reply.headers.get("preference-applied")


def assert_a_throw_ends_the_wait(threads, port, friends_port=None):
    url, friend = duel(port, friends_port)
    waiting = threads.submit(poll, port, url)
    assert poll(port, url, wait=0.2) == HELD_TO_THE_END
    assert not waiting.done()
    friend.submit(f"{friend.path}/throw", gesture="paper")
    assert waiting.result(timeout=10) == HELD_AND_CHANGED
    assert threads.submit(poll, port, url).result(timeout=10) == HELD_AND_CHANGED, (
        "it came too late to see it"
    )


@on_both_databases
def test_a_throw_at_one_instance_ends_the_wait_at_another(tmp_path, database_url, threads):
    one, two = (Server(tmp_path / name, DATABASE_URL=database_url, WEB_CONCURRENCY="1") for name in "12")
    with one, two:
        assert_a_throw_ends_the_wait(threads, one.port)
        assert_a_throw_ends_the_wait(threads, one.port, two.port)


def test_the_server_for_windows_holds_polls_too(tmp_path, threads):
    with Server(tmp_path, command=AS_ON_WINDOWS) as server:
        assert_a_throw_ends_the_wait(threads, server.port)


@pytest.mark.parametrize("kind", ["sync worker", "flask run"])
def test_a_server_without_the_front_answers_at_once(tmp_path, kind):
    port = str(free_port())
    command = [sys.executable, "-m", "flask", "run", "-p", port] if kind == "flask run" else ()
    with Server(tmp_path, command=command, options=["-k", "sync", "--threads", "1"], PORT=port) as server:
        url, friend = duel(server.port)
        assert poll(server.port, url) == NOT_HELD
        friend.submit(f"{friend.path}/throw", gesture="paper")
        assert poll(server.port, url) == (200, None)


@pytest.fixture
def four_places(tmp_path):
    with Server(tmp_path, command=WITH_FOUR_PLACES, WEB_CONCURRENCY="1") as server:
        yield server


def test_with_more_waiting_than_can_be_held_the_rest_poll_and_play_goes_on(four_places, threads):
    url, friend = duel(four_places.port)
    polls = [threads.submit(poll, four_places.port, url) for _ in range(16)]
    wait_until(lambda: sum(each.done() for each in polls) == 12, "the spare polls to be answered")
    assert four_places.answers()
    friend.submit(f"{friend.path}/throw", gesture="paper")
    assert sorted(each.result() for each in polls) == [HELD_AND_CHANGED] * 4 + [NOT_HELD] * 12


@pytest.mark.skipif(os.geteuid() != 0, reason="A user's limit on threads counts all their other programs")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_where_the_system_allows_few_threads_every_poll_is_held_all_the_same(tmp_path, workers):
    server = Server(tmp_path, WEB_CONCURRENCY=workers, OPENBLAS_NUM_THREADS="1")
    # The limit does not bind root. This runs as a user with no other programs, who can read our files.
    user = [f"--ruid={100_000 + server.port}", "--bounding-set=-sys_resource,-sys_admin"]
    server.command = ["prlimit", "--nproc=40", "setpriv", *user, *server.command]
    with server:
        url, friend = duel(server.port)
        wait_until(lambda: len(server.workers()) == int(workers), "every worker to start")
        started, tabs = server.workers(), [Client(server.port) for _ in range(45)]
        for tab in tabs:
            tab.send(tab.message("GET", f"{url}?wait=25"))
        assert Client(server.port).open("/").status == 200
        friend.submit(f"{friend.path}/throw", gesture="paper")
        answers = {
            (each.status, each.headers.get("preference-applied")) for each in map(Client.receive, tabs)
        }
        assert answers == {HELD_AND_CHANGED}
        assert server.workers() == started
        assert "Traceback" not in server.stdout.read_text()


def test_after_a_still_spell_one_worker_hears_at_once_of_anothers_commit(tmp_path):
    never_looks = "watcher.STILL_AFTER_SECONDS = 0; watcher.STILL_LOOK_EVERY_SECONDS = 600"
    hasty = f"from app import cli; from app.store.live import watcher; {never_looks}; cli.main()"
    with Server(tmp_path, command=[sys.executable, "-c", hasty, "serve"], WEB_CONCURRENCY="2") as server:
        wait_until(lambda: len(server.workers()) == 2, "both workers to start")
        one, other = server.workers()
        os.kill(other, signal.SIGSTOP)  # so that the one takes the poll
        url, friend = duel(server.port)
        tab = Client(server.port)
        assert tab.request("GET", f"{url}?wait=0.2").status == 204
        tab.send(tab.message("GET", f"{url}?wait=10"))
        os.kill(one, signal.SIGSTOP)
        os.kill(other, signal.SIGCONT)
        friend.twin().submit(f"{friend.path}/throw", gesture="paper")
        os.kill(one, signal.SIGCONT)
        assert tab.receive().status == 200


def fill_places(port, url):
    tabs = []

    def are_full():
        tabs.append(Client(port))
        tabs[-1].send(tabs[-1].message("GET", f"{url}?wait=25"))
        return poll(port, url, wait=0.01) == NOT_HELD and sum(not tab.has_answer() for tab in tabs) >= 4

    wait_until(are_full, "the places to fill")
    return tabs


def test_a_closed_tab_frees_its_place(four_places):
    url, _ = duel(four_places.port)
    for tab in fill_places(four_places.port, url):
        tab.close()
    wait_until(lambda: poll(four_places.port, url, wait=0.01) == HELD_TO_THE_END, "a free place", seconds=15)


def test_sigterm_answers_the_held_polls_and_stops(four_places):
    tabs = fill_places(four_places.port, duel(four_places.port)[0])
    four_places.process.send_signal(signal.SIGTERM)
    assert {tab.receive().status for tab in tabs} == {204}
    assert four_places.process.wait(15) == 0


def test_held_polls_hold_no_database_connection(tmp_path, postgres):
    database = postgres.new_database()
    settings = {"DATABASE_URL": database, "DATABASE_POOL_SIZE": "1", "WEB_CONCURRENCY": "1"}
    with Server(tmp_path, command=WITH_FOUR_PLACES, **settings) as server:
        url, friend = duel(server.port)
        held = [tab for tab in fill_places(server.port, url) if not tab.has_answer()]
        with psycopg.connect(database) as connection:
            count = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            assert connection.execute(count).fetchone() == (2,), "the site's one, and this"
        friend.submit(f"{friend.path}/throw", gesture="paper")
        assert [tab.receive().status for tab in held].count(200) >= 4
