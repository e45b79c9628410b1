import os
import socket

import psycopg
import pytest
from sqlalchemy import bindparam, event, exc, insert, select

from app.store import engine as store_engine
from app.store import transaction
from app.store.tables import site
from app.store.transaction import db, express
from tests.player import Player

ADD = insert(site)
NAMED = select(site.c.name, site.c.value).where(site.c.name.in_(bindparam("names", expanding=True)))


def stored(app, *names):
    with app.test_request_context():
        return dict(express().rows(NAMED, {"names": list(names)}))


@pytest.mark.parametrize(
    "text", ["O'Brien'); --", "100% %s %(name)s", "\\' \\\\ \\x00", ":name $1 ?", "熊猫 🐼"]
)
def test_text_stays_text(app, text):
    with app.test_request_context(method="POST"):
        express().tell(ADD, {"name": text, "value": text})
        assert db().scalar(select(site.c.value).where(site.c.name == text)) == text
        express().tell(ADD, {"name": "after", "value": text})
        transaction.commit()
    assert stored(app, text, "after", "missing") == {text: text, "after": text}


def test_what_was_told_is_forgotten_without_a_commit(app):
    with app.test_request_context(method="POST"):
        express().tell(ADD, {"name": "sent", "value": ""})
        assert len(express().rows(NAMED, {"names": ["sent"]})) == 1
        express().tell(ADD, {"name": "waiting", "value": ""})
    assert stored(app, "sent", "waiting") == {}


def test_one_refused_statement_undoes_those_that_travelled_with_it(app):
    def add_twice():
        for name in ("once", "twice", "twice"):
            express().tell(ADD, {"name": name, "value": ""})
        transaction.commit()

    with app.test_request_context(method="POST"), pytest.raises(exc.IntegrityError):
        add_twice()
    assert stored(app, "once", "twice") == {}


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_a_throw_that_finishes_a_round_makes_five_round_trips(app, player, monkeypatch):
    room = player.post("/rooms").path
    mia, sam = (Player(app).arrive(room) for _ in range(2))
    for student in (mia, sam):
        student.post(f"{room}/join")
    player.post(f"{room}/start", activity="experiment", opponent="classmate")
    mia.get(room)
    mia.throw("rock")
    form = sam.get(room).fields("throw")
    trips, execute = [], psycopg.Cursor.execute

    def counted(cursor, query, *values, **options):
        pipeline = cursor.connection._pipeline or object()
        trips.append((pipeline, query))
        return execute(cursor, query, *values, **options)

    monkeypatch.setattr(psycopg.Cursor, "execute", counted)
    assert sam.client.post(f"{room}/throw", data=form | {"gesture": "paper"}).status_code == 303
    last_of_each_trip = list(dict(trips).values())
    assert (len(last_of_each_trip), last_of_each_trip[-1]) == (5, "COMMIT")
    assert not [query for _, query in trips if "paper" in query], "PostgreSQL logs a statement that fails"
    assert mia.get(room).hook("outcome") == "loss"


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
