"""The site among the real programs that operators put around it."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from app import create_app
from app.errors import StartupError
from app.store.database.transaction import db, snapshot
from harness import faults, proxies
from harness.client import PREFER_PAGE, Client
from harness.servers import Server, free_port, wait_until
from tests.player import Player


def needs(program):
    return pytest.mark.skipif(not proxies.find_program(program), reason=f"{program} is not installed")


def assert_refused(cause, **settings):
    with pytest.raises(StartupError, match=rf"^[^\n]*{cause}[^\n]*$"):
        create_app(settings)


@needs("pgbouncer")
def test_play_goes_through_pgbouncer_in_transaction_mode(tmp_path, postgres):
    with proxies.pgbouncer(postgres.new_database()) as url, Server(tmp_path, DATABASE_URL=url) as server:
        with faults.load(server.port, 6) as throwers:
            wait_until(lambda: all(thrower.acknowledged > 15 for thrower in throwers), "some play")
        assert all(thrower.is_intact() for thrower in throwers)
        assert all("[INFO]" in line for line in server.stdout.read_text().splitlines()), "no request failed"


@needs("pgbouncer")
def test_the_lock_timeout_holds_behind_pgbouncer(tmp_path, postgres):
    with proxies.pgbouncer(postgres.new_database()) as url:
        engine = create_app({"DATA_DIR": tmp_path, "DATABASE_URL": url}).extensions["database"]
        engine.connect().close()
        with psycopg.connect(url, autocommit=True) as neighbour:
            for _ in range(3):
                neighbour.execute("RESET ALL")
        with engine.begin() as connection:
            assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "5s"
        engine.dispose()


@needs("pgbouncer")
def test_the_lock_timeout_holds_in_a_snapshot_behind_pgbouncer(tmp_path, postgres):
    with proxies.pgbouncer(postgres.new_database()) as url:
        app = create_app({"DATA_DIR": tmp_path, "DATABASE_URL": url})
        app.extensions["database"].connect().close()
        with psycopg.connect(url, autocommit=True) as neighbour:
            for _ in range(3):
                neighbour.execute("RESET ALL")
        with app.test_request_context(), snapshot():
            assert db().exec_driver_sql("SHOW lock_timeout").scalar() == "5s"
        app.extensions["database"].dispose()


def test_options_in_the_url_win_over_the_sites_own(tmp_path, postgres):
    url = f"{postgres.new_database()}?connect_timeout=30&keepalives_idle=90&client_encoding=latin1"
    engine = create_app({"DATA_DIR": tmp_path, "DATABASE_URL": url}).extensions["database"]
    with engine.connect() as connection:
        used = connection.connection.driver_connection.info.get_parameters()
    engine.dispose()
    assert (used["connect_timeout"], used["keepalives_idle"]) == ("30", "90")
    assert (used["tcp_user_timeout"], used["client_encoding"]) == ("15000", "utf8")
    assert_refused("connect_timeout", DATA_DIR=tmp_path, DATABASE_URL=url.replace("=30", "=soon"))


def test_a_database_in_sql_ascii_keeps_any_nickname(tmp_path, postgres):
    app = create_app({"DATA_DIR": tmp_path, "DATABASE_URL": postgres.new_database("SQL_ASCII")})
    player = Player(app).arrive()
    room = player.post("/rooms").path
    assert "Zoë 李 🎉" in player.post(f"{room}/join", name="Zoë 李 🎉").text
    app.extensions["database"].dispose()


def test_a_database_in_latin1_is_refused_in_one_line(tmp_path, postgres):
    assert_refused("LATIN1", DATA_DIR=tmp_path, DATABASE_URL=postgres.new_database("LATIN1"))


def test_connections_that_postgresql_dropped_cost_no_request(tmp_path, postgres):
    url = postgres.new_database()
    app = create_app({"DATA_DIR": tmp_path, "DATABASE_URL": url})
    player = Player(app).arrive()
    with psycopg.connect(url) as connection:
        connection.execute(
            "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
    assert player.throw("rock").hook("you") == "rock"
    app.extensions["database"].dispose()


def test_a_read_only_sqlite_file_is_refused_in_one_line(tmp_path):
    create_app({"DATA_DIR": tmp_path})
    database = tmp_path / "rps.sqlite3"
    database.chmod(0o444)
    # Permissions do not stop root. SQLite treats a file format that it may not write in the same way.
    if os.geteuid() == 0:
        with database.open("r+b") as file:
            file.seek(18)
            file.write(b"\x03")
    assert_refused("readonly", DATA_DIR=tmp_path)


def test_a_folder_that_cannot_be_written_is_not_to_be_swapped_for_one_that_vanishes(tmp_path):
    (tmp_path / "file").touch()
    assert_refused(
        "let this user write there, or set DATA_DIR to a folder that lasts", DATA_DIR=tmp_path / "file"
    )


def test_too_old_a_sqlite_is_refused_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert_refused("3.35 or later", DATA_DIR=tmp_path)


@needs("nginx")
def test_the_nginx_snippet_leaves_the_schools_site_in_place(tmp_path):
    port = free_port()
    with Server(tmp_path, BASE_URL=f"http://127.0.0.1:{port}/rps", TRUSTED_PROXIES="1") as server:
        (tmp_path / "rps.conf").write_text(proxies.shipped("nginx-location.conf", tmp_path, server.port))
        school = f"""server {{
            listen 127.0.0.1:{port};
            location / {{ return 200 "The school"; }}
            location ~ \\.css$ {{ return 404; }}
            include rps.conf;
            large_client_header_buffers 4 32k;
        }}"""
        with proxies.nginx(tmp_path, port, school), ThreadPoolExecutor() as threads:
            player, friend = Client(port, f"other={'x' * 9000}", PREFER_PAGE), Client(port)
            assert player.request("GET", "/").text == "The school"
            style = player.open("/rps/").text.partition('rel="stylesheet" href="')[2].partition('"')[0]
            assert player.request("GET", style).status == 200
            poll = player.submit("/rps/duels").hook("live")
            waiting = threads.submit(player.request, "GET", f"{poll}?wait=20")
            friend.open(player.path)
            friend.submit(f"{player.path}/join")
            assert (waiting.result().status, waiting.result().headers["preference-applied"]) == (200, "wait")
