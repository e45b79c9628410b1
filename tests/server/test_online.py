"""`rps serve --online`, with a stand-in for cloudflared. The real one is never on its PATH."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.room import measure
from harness.client import Client
from harness.servers import accepts, wait_until
from harness.tunnels import ONLINE, Online
from tests.server.test_polls import duel


def online_after(change):
    imports = "import multiprocessing, sys; from app import cli; from app.server import tunnel"
    return [sys.executable, "-c", f"{imports}; {change}; cli.main()", "serve", "--online"]


def living(group):
    listed = subprocess.run(["ps", "-eo", "pgid=,stat=,args="], capture_output=True, text=True, check=True)
    processes = (line.split(maxsplit=2) for line in listed.stdout.splitlines())
    return [name for pgid, state, name in processes if int(pgid) == group and not state.startswith("Z")]


def assert_nothing_is_left(site):
    wait_until(lambda: not living(site.process.pid), "every process to end", 20)
    assert not accepts(site.port)
    assert not accepts(site.public_port)


def last_line(site):
    """What a command that fails has to say."""
    try:
        assert (site.process or site.launch()).wait(60) == 1
        assert_nothing_is_left(site)
    finally:
        site.kill()
    (line,) = site.stderr.read_text().splitlines()
    return line


def test_it_prints_a_link_that_works_at_once_and_what_it_does_not_promise(tmp_path):
    site = Online(tmp_path, "slow-name", settings={"BASE_URL": "https://school.example/rps"})
    try:
        site.launch()
        site.wait_until_it_says("On this computer")
        visitor = Client(site.public_port)
        visitor.open("/duels")
        page = visitor.submit("/duels")
        assert f'value="{site.public_url}{visitor.path}"' in page.text
        assert page.hook("reach") is None
        said = site.stdout.read_text()
        assert f"Play at {site.public_url} " in said
        assert f"Listening at: {site.url} " in said
        assert said.count("█") > 50
        assert "ends with this command" in said
        assert "not a hall" in said
        assert "could not be kept awake" in said  # with no desktop to ask
    finally:
        site.kill()


@pytest.mark.parametrize("start_method", ["spawn", "forkserver"])
def test_it_runs_where_processes_are_not_forked(tmp_path, start_method):
    """As on macOS, and on Linux from Python 3.14."""
    with Online(
        tmp_path, command=online_after(f"multiprocessing.set_start_method('{start_method}')")
    ) as site:
        assert site.public_url in Client(site.public_port).open("/").text
        os.killpg(site.process.pid, signal.SIGINT)
        assert site.process.wait(30) == 0
        assert_nothing_is_left(site)
        assert site.stderr.read_text() == ""


@pytest.mark.parametrize(
    ("system", "advice"),
    [("linux", "cloudflared/releases"), ("darwin", "brew install"), ("win32", "winget install")],
)
def test_a_missing_program_gets_this_systems_way_to_install_it(tmp_path, system, advice):
    pretend = f"import types; tunnel.sys = types.SimpleNamespace(platform='{system}')"
    site = Online(tmp_path, command=online_after(pretend))
    (site.programs / "cloudflared").unlink()
    assert advice in last_line(site)


def test_a_program_that_cannot_run_is_one_line(tmp_path):
    site = Online(tmp_path)
    (site.programs / "cloudflared").write_bytes(b"for another kind of computer")
    assert "install it again" in last_line(site)


def test_a_refused_tunnel_is_one_line(tmp_path):
    site = Online(tmp_path, "refused")
    assert "failed to request quick Tunnel" in last_line(site)
    assert "Play at" not in site.stdout.read_text()


def test_too_many_tunnels_is_not_put_down_to_the_connection(tmp_path):
    assert "too many tunnels" in last_line(Online(tmp_path, "too-many"))


def test_it_works_where_udp_is_blocked_and_tells_of_a_lost_connection(tmp_path):
    with Online(tmp_path, "no-udp") as site:
        for words, localhost in (("Play at", 302), ("lost its connection", 200), ("connected again", 302)):
            site.wait_until_it_says(words)
            assert Client(site.port).request("GET", "/").status == localhost
            os.kill(site.tunnel_pid, signal.SIGUSR1)


def test_a_tunnel_with_a_name_that_is_never_ready_is_one_line(tmp_path):
    site = Online(tmp_path, "never-ready", command=online_after("tunnel.READY_SECONDS = 3"))
    assert "7844" in last_line(site)
    assert site.hostname not in site.stdout.read_text()


def test_a_tunnel_that_dies_is_one_line(tmp_path):
    with Online(tmp_path) as site:
        os.kill(site.tunnel_pid, signal.SIGKILL)
        assert "The tunnel has closed" in last_line(site)


def test_a_site_that_cannot_start_closes_its_tunnel(tmp_path):
    (tmp_path / "file").touch()
    assert "set DATA_DIR" in last_line(Online(tmp_path, settings={"DATA_DIR": str(tmp_path / "file/data")}))


def test_a_port_that_is_taken_is_never_put_online(tmp_path):
    site = Online(tmp_path)
    with socket.create_server(("127.0.0.1", site.port)):
        assert site.launch().wait(60) == 1
    assert "set PORT" in last_line(site)
    assert not (site.programs / "pid").exists()


def test_sharing_as_well_is_refused(tmp_path):
    assert "Choose" in last_line(Online(tmp_path, command=[*ONLINE, "--share"]))


def test_the_users_own_configuration_is_left_out(tmp_path):
    config = Path(tmp_path, ".cloudflared", "config.yml")
    config.parent.mkdir()
    config.write_text("tunnel: my-own\n")
    with Online(tmp_path, settings={"HOME": str(tmp_path)}) as site:
        assert Client(site.public_port).open("/").status == 200


@pytest.mark.parametrize(
    ("send", "stop", "mode"),
    [
        (os.killpg, signal.SIGINT, "works"),
        (os.killpg, signal.SIGINT, "stuck"),
        (os.killpg, signal.SIGHUP, "works"),
        (os.kill, signal.SIGINT, "works"),
        (os.kill, signal.SIGTERM, "works"),
        (os.kill, signal.SIGKILL, "works"),
    ],
)
def test_stopping_leaves_no_process_behind(tmp_path, send, stop, mode):
    with Online(tmp_path, mode) as site:
        waiting, (poll, _) = Client(site.public_port), duel(site.public_port)
        waiting.send(waiting.message("GET", f"{poll}?wait=25"))
        wait_until(lambda: site.counts()["in_flight"], "the poll to be held")
        send(site.process.pid, stop)
        assert site.process.wait(20) == (-stop if stop == signal.SIGKILL else 0)
        assert_nothing_is_left(site)
        assert site.stderr.read_text() == ""


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_stopping_while_the_tunnel_opens_leaves_no_process_behind(tmp_path, stop, status):
    site = Online(tmp_path, "never-ready")
    try:
        site.launch()
        wait_until(lambda: accepts(site.public_port), "the stand-in to start")
        site.process.send_signal(stop)
        assert site.process.wait(20) == status
        assert_nothing_is_left(site)
        assert site.stderr.read_text() == ""
    finally:
        site.kill()


@pytest.mark.parametrize("workers", ["1", "4"])
def test_at_most_150_polls_are_held_in_all(tmp_path, workers):
    with Online(tmp_path, settings={"WEB_CONCURRENCY": workers}) as site:
        poll, friend = duel(site.public_port)
        phones = [Client(site.public_port) for _ in range(195)]
        for phone in phones:
            phone.send(phone.message("GET", f"{poll}?wait=25"))
        wait_until(lambda: sum(phone.has_answer() for phone in phones) >= 45, "the rest to be answered", 20)
        friend.submit(f"{friend.path}/throw", gesture="paper")
        held = sum("preference-applied" in phone.receive().headers for phone in phones)
        assert 150 // int(workers) <= held <= 150
        assert site.counts()["refused"] == 0


@pytest.mark.parametrize("phones", [60, 250])
def test_a_class_is_never_refused_and_a_hall_loses_no_throw(tmp_path, phones):
    start = {"activity": "experiment", "opponent": "classmate", "rounds": "2"}
    with Online(tmp_path, delay=0.025) as site:
        assert measure(site, phones, start, site.public_port)["throws"] == 2 * phones
        assert phones > 60 or site.counts()["refused"] == 0
