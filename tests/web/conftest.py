"""One app for most of the pages' tests, since building one takes longer than a test does."""

import sqlite3
from contextlib import closing
from random import Random

import pytest


@pytest.fixture(scope="session")
def shared_app(build_app, tmp_path_factory):
    app = build_app({"DATA_DIR": tmp_path_factory.mktemp("shared")})
    yield app
    app.extensions["database"].dispose()


@pytest.fixture
def clean_app(shared_app, migrated_sqlite, monkeypatch):
    """The shared app, as if nobody had used it."""
    file = shared_app.extensions["database"].url.database
    with closing(sqlite3.connect(migrated_sqlite)) as empty, closing(sqlite3.connect(file)) as used:
        empty.backup(used)
    shared_app.config["RANDOM_SOURCE"] = Random(0)
    shared_app.extensions["limiter"].storage.reset()
    monkeypatch.setitem(shared_app.extensions, "catalogues", dict(shared_app.extensions["catalogues"]))
    return shared_app


@pytest.fixture
def app(request, database_kind):
    """The shared app, unless the test runs on PostgreSQL or makes other apps on the same database."""
    if database_kind == "sqlite" and "make_app" not in request.fixturenames:
        return request.getfixturevalue("clean_app")
    return request.getfixturevalue("make_app")()
