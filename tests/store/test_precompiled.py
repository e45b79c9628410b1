"""Whatever goes through the short cut comes out as it does through SQLAlchemy."""

from datetime import datetime

import pytest
from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Integer,
    MetaData,
    Table,
    Text,
    bindparam,
    exc,
    insert,
    select,
)
from sqlalchemy import text as sql_text

from app.game.match import Score
from app.store import precompiled
from app.store.documents import Document
from app.store.precompiled import Write

metadata = MetaData()
notes = Table(
    "notes",
    metadata,
    Column("text", Text, primary_key=True),
    Column("read", Boolean),
    Column("score", Document(Score)),
    Column("at", DateTime),
)
counters = Table("counters", metadata, Column("name", Text), Column("count", Integer, default=7))
ADD = insert(notes)
FIND = select(notes).where(notes.c.text == bindparam("wanted")).limit(1)
TEXTS = select(notes.c.text).where(notes.c.text.in_(bindparam("wanted", expanding=True))).order_by("text")


@pytest.fixture
def connection(engine):
    with engine.connect() as connection:
        metadata.create_all(connection)
        connection.commit()
        yield connection


def rows(connection, statement, **values):
    return [tuple(row) for row in precompiled.execute(connection, statement, values)]


@pytest.mark.parametrize(
    "text", ["O'Brien'); --", "100% %s %(name)s", "\\' \\\\ \\x00", ":name $1 ?", "熊猫 🐼"]
)
def test_values_keep_their_types_and_text_stays_text(connection, text):
    note = {
        "text": text,
        "read": True,
        "score": Score(2, 1),
        "at": datetime.fromisoformat("2026-12-25T09:30"),
    }
    precompiled.execute(connection, ADD, note)
    as_usual = connection.execute(FIND, {"wanted": text}).one()
    assert rows(connection, FIND, wanted=text) == [tuple(as_usual)] == [tuple(note.values())]


def test_a_columns_default_is_kept(connection):
    precompiled.execute(connection, insert(counters), {"name": "new"})
    precompiled.write(connection, [Write(insert(counters), {"name": "too"})])
    assert rows(connection, select(counters)) == [("new", 7), ("too", 7)]


def test_a_list_fills_an_in(connection):
    precompiled.write(connection, [Write(ADD, {"text": text}) for text in "abc"])
    assert rows(connection, TEXTS, wanted=["c", "a"]) == [("a",), ("c",)]


def test_an_error_is_sqlalchemys_and_is_raised_by_its_own_statement(connection):
    precompiled.execute(connection, ADD, {"text": "twice"})
    with pytest.raises(exc.IntegrityError):
        precompiled.execute(connection, ADD, {"text": "twice"})


def test_an_error_among_several_writes_is_raised_by_the_call_that_sent_them(connection):
    with pytest.raises(exc.IntegrityError):
        precompiled.write(connection, [Write(ADD, {"text": text}) for text in ("twice", "twice", "after")])
    connection.rollback()
    assert rows(connection, TEXTS, wanted=["twice", "after"]) == []


def test_it_shares_the_connections_transaction(connection):
    precompiled.execute(connection, ADD, {"text": "kept"})
    connection.commit()
    precompiled.execute(connection, ADD, {"text": "undone"})
    connection.rollback()
    assert rows(connection, TEXTS, wanted=["kept", "undone"]) == [("kept",)]


def test_echo_shows_it(engine, connection, monkeypatch, caplog):
    monkeypatch.setattr(engine, "echo", True)
    with engine.connect() as echoing:
        rows(echoing, FIND, wanted="")
    assert "FROM notes" in caplog.text


def test_a_query_given_as_text_has_its_rows(connection):
    assert rows(connection, sql_text("SELECT 1")) == [(1,)]
