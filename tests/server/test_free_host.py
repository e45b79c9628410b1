"""The site as render.yaml runs it: behind a proxy, on a disk that is wiped, with a database that sleeps."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import proxies
from harness.client import Client
from harness.hosted import (
    RENDER_SERVICE,
    RENDER_SETTINGS,
    HostedDatabase,
    peak_megabytes,
    seat_a_class,
    wait_together,
)
from harness.servers import ROOT, Server, accepts, free_port, wait_until

HEALTH_CHECK = re.search(r"healthCheckPath: (\S+)", RENDER_SERVICE)[1]
WAKING_SECONDS = 10
DAY = 24 * 60 * 60


@pytest.fixture
def database_kind():
    return "postgresql"


def image_health_check():
    command = json.loads(re.search(r"HEALTHCHECK [^[]*(\[.*\])", (ROOT / "Dockerfile").read_text())[1])
    return [sys.executable, *command[1:]]


@pytest.mark.skipif(not proxies.find_program("nginx"), reason="nginx is not installed")
def test_a_class_waits_for_the_database_to_wake_and_loses_nothing(tmp_path, database_url):
    assert re.findall(r"key: (\w+).*\n +sync: false", RENDER_SERVICE) == ["DATABASE_URL"]
    port, disk = free_port(), tmp_path / "disk"
    with (
        HostedDatabase(database_url) as database,
        Server(tmp_path, DATABASE_URL=database.url, DATA_DIR=str(disk), **RENDER_SETTINGS) as server,
        proxies.nginx(tmp_path, port, proxies.hosts_front(port, server.port, "rps.test")),
        ThreadPoolExecutor(31) as threads,
    ):
        host, phones = seat_a_class(port, 30)
        assert f"https://rps.test{host.path}" in host.open().text
        host.submit(f"{host.path}/start", activity="experiment", opponent="random")

        # The host sleeps, and so does the database.
        server.kill()
        shutil.rmtree(disk)
        database.waking_seconds = WAKING_SECONDS
        database.fall_asleep()
        server.launch()
        wait_until(lambda: accepts(server.port) or server.process.poll(), "the server to start")
        assert all("csrf_token" in phone.open().fields for phone in phones)

        # Only the database sleeps, and nothing wakes it but a player. It is a little slow this time.
        database.waking_seconds = WAKING_SECONDS + 1
        database.fall_asleep()
        assert Client(port).request("GET", HEALTH_CHECK).status == 200
        assert database.is_asleep

        first_page = threads.submit(Client(port).request, "GET", "/")
        throws = [threads.submit(phone.post, f"{host.path}/throw", gesture="rock") for phone in phones]
        wait_until(lambda: not database.is_asleep, "the database to stir")
        assert Client(port).request("GET", HEALTH_CHECK).status == 200
        assert not first_page.done()
        assert [throw.result().hook("you") for throw in throws] == ["rock"] * 30
        assert first_page.result().status == 200
        assert "Secure" in first_page.result().headers["set-cookie"]
        assert len(host.table(f"{host.path}/results.csv")) == 30
        assert all("[INFO]" in line for line in server.stdout.read_text().splitlines())
        assert peak_megabytes(server) < 512


def test_the_images_health_check_lets_the_database_sleep(tmp_path, database_url):
    with HostedDatabase(database_url) as database:
        server = Server(tmp_path, DATABASE_URL=database.url)
        server.launch()
        try:
            wait_until(lambda: accepts(server.port), "the server to start")
            database.fall_asleep()
            subprocess.run(image_health_check(), env=server.env, check=True)
            server.process.terminate()  # it first finishes what follows a request, such as a sweep
            server.process.wait(30)
            assert database.is_asleep
            assert subprocess.run(image_health_check(), env=server.env, capture_output=True).returncode == 1
        finally:
            server.kill()


def test_a_still_room_costs_under_30_mb_a_day(tmp_path, database_url):
    hasty = (
        "from app import cli; from app.store.live import watcher; watcher.STILL_AFTER_SECONDS = 0; cli.main()"
    )
    command = [sys.executable, "-c", hasty, "serve"]
    with (
        HostedDatabase(database_url) as database,
        Server(tmp_path, command=command, DATABASE_URL=database.url, **RENDER_SETTINGS) as server,
    ):
        host, phones = seat_a_class(server.port, 30)
        polls = {page: page.open().hook("live") for page in [host, *phones]}
        wait_together(polls, 0.5)
        before = database.traffic
        wait_together(polls, 8)
        assert 0 < (database.traffic - before) / 8 * DAY < 30e6
