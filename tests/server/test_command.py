import os
import signal
import socket
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner
from ifaddr import IP, Adapter

from app import cli
from harness import faults
from harness.client import Client
from harness.servers import AS_ON_WINDOWS, ROOT, Server, accepts, free_port, wait_until

RPS = [sys.executable, "-m", "app"]


def run(command, **settings):
    env = os.environ | {name: str(value) for name, value in settings.items()}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=60)


def assert_refused(result, cause):
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    assert cause in result.stderr


def assert_playable(server):
    client = Client(server.port)
    style = client.open("/").text.partition('rel="stylesheet" href="')[2].partition('"')[0]
    assert client.request("GET", style).status == 200
    assert client.submit("/new", opponent="learner").hook("seal")
    assert client.submit("/throw", gesture="rock").hook("you") == "rock"


def test_a_wheel_holds_the_whole_product(tmp_path):
    assert run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]).returncode == 0
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    installed = {
        "cwd": tmp_path / "site",
        "DATA_DIR": "",
        "HOME": str(tmp_path / "home"),
        "XDG_DATA_HOME": "",
    }
    with Server(tmp_path, command=[*RPS, "serve"], **installed) as server:
        assert_playable(server)
        assert f"Play at {server.url} " in server.stdout.read_text()
        assert f"Listening at: {server.url} " in server.stdout.read_text()
    assert list((tmp_path / "home").rglob("rps.sqlite3"))
    version = subprocess.check_output([*RPS, "--version"], cwd=tmp_path / "site", text=True)
    assert wheel.name.split("-")[1] in version


def test_gunicorns_own_setting_for_a_sub_path_works(tmp_path):
    with Server(tmp_path, SCRIPT_NAME="/rps") as server:
        assert 'action="/rps/throw"' in Client(server.port).open("/rps/").text


def test_flask_run_works(tmp_path):
    port = str(free_port())
    with Server(tmp_path, command=[sys.executable, "-m", "flask", "run", "-p", port], PORT=port) as server:
        assert_playable(server)


def test_one_process_serves_a_class_where_gunicorn_cannot_run(tmp_path):
    with Server(tmp_path, command=AS_ON_WINDOWS) as server:
        phones = [Client(server.port) for _ in range(150)]
        assert {phone.open("/").status for phone in phones} == {200}
        assert_playable(server)
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(60), server.stderr.read_text()) == (0, "")


def test_share_prints_the_address_and_a_qr_code(tmp_path, monkeypatch):
    served = {}
    monkeypatch.setattr(cli.ifaddr, "get_adapters", lambda: [Adapter("w", "w", [IP("192.0.2.7", 24, "w")])])
    monkeypatch.setattr(cli, "_listen", lambda host, port: (host, port))
    monkeypatch.setattr(
        cli.server, "serve", lambda app, listener, _: served.update(app=app, listener=listener)
    )
    output = CliRunner().invoke(cli.main, ["serve", "--share"], env={"DATA_DIR": str(tmp_path)}).output
    assert "Play at http://192.0.2.7:8000 " in output
    assert output.count("█") > 50
    white_on_black = "\x1b[38;5;231m\x1b[48;5;16m"
    assert all(line.startswith(white_on_black) for line in output.splitlines() if "█" in line)
    assert served["listener"] == ("0.0.0.0", 8000)
    assert served["app"].test_client().get("/").location == "http://192.0.2.7:8000/"


def test_workers_do_not_outlive_a_master_that_is_killed(tmp_path):
    with Server(tmp_path) as server:
        server.process.kill()
        wait_until(lambda: not accepts(server.port), "the workers to stop", seconds=15)


@pytest.mark.parametrize(
    ("send", "stop"), [(os.kill, signal.SIGHUP), (os.kill, signal.SIGINT), (os.killpg, signal.SIGINT)]
)
def test_closing_the_terminal_or_ctrl_c_stops_the_server_cleanly(tmp_path, send, stop):
    with Server(tmp_path, command=[*RPS, "serve"], WEB_CONCURRENCY="1") as server:
        send(server.process.pid, stop)
        assert server.process.wait(60) == 0
        assert all("[INFO]" in line for line in server.stdout.read_text().splitlines()[1:])
        assert server.stderr.read_text() == ""


def test_each_start_up_problem_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    serve, usable = [*RPS, "serve"], {"DATA_DIR": tmp_path, "PORT": free_port()}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(run(serve, **usable | {"PORT": taken.getsockname()[1]}), "set PORT")
    assert_refused(run(serve, **usable | {"DATA_DIR": tmp_path / "file" / "data"}), "set DATA_DIR")
    assert_refused(run(serve, **usable, WEB_CONCURRENCY="many"), "WEB_CONCURRENCY")
    gunicorn = [sys.executable, "-m", "gunicorn", "--bind", f"127.0.0.1:{free_port()}", "wsgi:app"]
    assert_refused(run(gunicorn, **usable, BASE_URL="nowhere"), "BASE_URL")
    assert_refused(
        run(gunicorn, **usable, DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/x"), "DATABASE_URL"
    )


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A backup taken under load, and each player with the throws acknowledged before it began."""
    folder = tmp_path_factory.mktemp("live")
    with Server(folder) as server, faults.load(server.port, 4) as throwers:
        wait_until(lambda: all(thrower.acknowledged > 5 for thrower in throwers), "some play")
        players = [(thrower.client, thrower.acknowledged) for thrower in throwers]
        assert run([*RPS, "backup", folder / "copy"], DATA_DIR=folder).returncode == 0
    return folder / "copy", players


def test_a_backup_taken_under_load_restores_whole(backed_up, tmp_path):
    backup, players = backed_up
    assert run([*RPS, "restore", backup], DATA_DIR=tmp_path / "new").returncode == 0
    with Server(tmp_path / "new") as server:
        for client, acknowledged in players:
            player = client.twin(server.port)
            games = player.games()
            assert games == len(player.table("/stats.csv")) >= acknowledged
            player.post("/throw", gesture="rock", turn=games + 1)
            assert player.games() == games + 1
        assert_refused(run([*RPS, "restore", "--force", backup], DATA_DIR=server.folder), "in use")


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away")
def test_a_database_restored_by_root_belongs_to_the_folders_owner(backed_up, tmp_path):
    (tmp_path / "private").mkdir()
    os.chown(tmp_path / "private", 61234, 61235)
    (tmp_path / "rps").symlink_to("private")  # as systemd arranges it for a DynamicUser
    assert run([*RPS, "restore", backed_up[0]], DATA_DIR=tmp_path / "rps").returncode == 0
    assert {(file.stat().st_uid, file.stat().st_gid) for file in (tmp_path / "rps").iterdir()} == {
        (61234, 61235)
    }


def test_nothing_is_silently_overwritten(backed_up, tmp_path):
    backup, _ = backed_up
    database = tmp_path / "rps.sqlite3"
    database.write_text("damaged, but all there is" * 100)
    assert_refused(run([*RPS, "backup", backup], DATA_DIR=backup.parent), "already exists")
    assert_refused(run([*RPS, "restore", backup], DATA_DIR=tmp_path), "--force")
    assert run([*RPS, "restore", "--force", backup], DATA_DIR=tmp_path).returncode == 0
    assert database.read_bytes() == backup.read_bytes()
    assert [file.read_text()[:7] for file in tmp_path.glob("rps.sqlite3.*")] == ["damaged"]


def test_a_damaged_foreign_or_newer_backup_is_refused(backed_up, tmp_path):
    good, file = backed_up[0].read_bytes(), tmp_path / "file"
    for content in (
        b"",
        b"not a database" * 100,
        good[: len(good) // 2],
        good[:8192] + b"\xff" * 4096 + good[12288:],
    ):
        file.write_bytes(content)
        assert_refused(run([*RPS, "restore", file], DATA_DIR=tmp_path / "data"), "damaged")
    file.write_bytes(good)
    with closing(sqlite3.connect(file)) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    assert_refused(run([*RPS, "restore", file], DATA_DIR=tmp_path / "data"), "newer release")
    with closing(sqlite3.connect(file)) as foreign, foreign:
        foreign.execute("DROP TABLE site")
    assert_refused(run([*RPS, "restore", file], DATA_DIR=tmp_path / "data"), "not a backup of this game")
    assert list((tmp_path / "data").iterdir()) == []
