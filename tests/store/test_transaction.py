import io
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import psycopg
import pytest
from flask import g
from sqlalchemy import event, insert, select, update

from app.store.database import engine as store_engine
from app.store.database import transaction
from app.store.database.schema import site
from app.store.database.transaction import db
from app.web.http import csrf

COUNT = select(site.c.value).where(site.c.name == "count")
SET_COUNT = update(site).where(site.c.name == "count")


@pytest.fixture
def serve(make_app, engine):
    """Makes a worker with one more view, which programs call with no cookie and no token."""
    with engine.begin() as connection:
        connection.execute(insert(site).values(name="count", value="0"))

    def worker(view):
        app = make_app()
        app.post("/program")(csrf.protection.exempt(view))
        return lambda: app.test_client().post("/program")

    return worker


def count(engine):
    with engine.connect() as connection:
        return connection.scalar(COUNT)


def test_overlapping_posts_without_a_session_both_count(serve, engine):
    def add_one():
        before = int(db().scalar(COUNT.with_for_update()))
        time.sleep(0.1)  # in which the other would read the same
        db().execute(SET_COUNT.values(value=before + 1))
        return ""

    workers = [serve(add_one), serve(add_one)]
    with ThreadPoolExecutor() as threads:
        assert [answer.status_code for answer in threads.map(lambda post: post(), workers)] == [200, 200]
    assert count(engine) == "2"


def test_a_post_can_wait_unlocked_for_another_and_then_goes_on_locked(serve, engine):
    def add_ten():
        db().execute(SET_COUNT.values(value=int(db().scalar(COUNT.with_for_update())) + 10))
        return ""

    def wait_for_the_other():
        db().execute(SET_COUNT.values(value=1))
        with transaction.unlocked(), ThreadPoolExecutor() as thread:
            seen = [db().scalar(COUNT), thread.submit(other).result().status, db().scalar(COUNT)]
        db().execute(SET_COUNT.values(value="refused"))
        return seen, 409

    other = serve(add_ten)
    assert serve(wait_for_the_other)().json == ["1", "200 OK", "11"]
    assert count(engine) == "11"


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_a_servers_log_never_shows_a_hidden_throw(player, monkeypatch):
    """PostgreSQL logs the text of a statement that fails, so values travel apart from it."""
    statements, execute = [], psycopg.Cursor.execute

    def noted(cursor, sql, *values, **options):
        statements.append(sql)
        return execute(cursor, sql, *values, **options)

    monkeypatch.setattr(psycopg.Cursor, "execute", noted)
    room = player.post("/rooms").path
    player.post(f"{room}/start", activity="experiment")
    player.post(f"{room}/join")
    assert player.throw("paper").hook("you") == "paper"
    assert any("room_rounds" in sql for sql in statements)
    assert not any("paper" in sql for sql in statements)


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_one_broken_connection_renews_them_all(player, engine):
    """As after a firewall's reset: they look sound until they are used."""
    event.remove(engine, "checkout", store_engine._refuse_if_closed)
    for connection in [engine.raw_connection() for _ in range(3)]:
        with socket.socket(fileno=os.dup(connection.driver_connection.fileno())) as wire:
            connection.close()
            wire.shutdown(socket.SHUT_RDWR)
    assert player.client.get("/").status_code == 503
    with engine.connect() as first, engine.connect() as second, engine.connect() as third:
        assert [connection.scalar(select(1)) for connection in (first, second, third)] == [1, 1, 1]


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_the_servers_default_isolation_level_is_not_taken_over(app, engine):
    with engine.begin() as connection:
        connection.exec_driver_sql("SET default_transaction_isolation = 'repeatable read'")
    with app.test_request_context(method="POST"):
        assert db().exec_driver_sql("SHOW default_transaction_isolation").scalar() == "repeatable read"
        assert db().exec_driver_sql("SHOW transaction_isolation").scalar() == "read committed"


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_a_write_that_fails_in_the_pipeline_gives_503_and_undoes_the_others(serve, engine):
    def wait_for_a_lock():
        db().exec_driver_sql("SET LOCAL lock_timeout = '50ms'")
        with transaction.in_one_trip():
            db().execute(insert(site).values(name="half", value="done"))
            db().execute(SET_COUNT.values(value="1"))
        return ""

    post = serve(wait_for_a_lock)
    with engine.begin() as other:
        other.execute(COUNT.with_for_update())
        assert post().status_code == 503
    assert (post().status_code, count(engine)) == (200, "1")


def test_a_form_that_is_still_arriving_holds_no_lock(app, player):
    class Slow(io.BytesIO):
        def readinto(self, buffer):
            locked.append("connection" in g)
            return super().readinto(buffer)

    locked, body = [], urlencode(player.page.fields("throw") | {"gesture": "rock"}).encode()
    sent = player.client.post(
        "/throw", input_stream=Slow(body), content_type="application/x-www-form-urlencoded"
    )
    assert (sent.status_code, set(locked)) == (303, {False})
