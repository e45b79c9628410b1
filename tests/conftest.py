import gc
import os
import shutil
from random import Random

import pytest
from flask import before_render_template, g, template_rendered
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from app import create_app
from app.store import clock
from app.store.database.schema import site
from harness.postgres import Postgres, find_programs
from harness.servers import SETTINGS, Server
from tests.player import Player
from tests.pseudo_language import PseudoCatalogue

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses by the marks
def pytest_collection_modifyitems(items):
    for test in items:
        if needs_postgresql(test) or (starts_programs(test) and not test.get_closest_marker("quick")):
            test.add_marker("slow")


def needs_postgresql(test):
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    return parameters.get("database_kind") == "postgresql" or "postgres" in test.fixturenames


def starts_programs(test):
    return test.nodeid.startswith(("tests/browser/", "tests/server/"))


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all that was imported


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _no_outside_settings():
    with pytest.MonkeyPatch.context() as environment:
        for name in SETTINGS:
            environment.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None:
        pytest.skip("PostgreSQL is not installed")
    with Postgres(durable=False) as server:
        yield server


def migrate(folder, url):
    """Leaves a database to be copied: it has the tables, and each copy will draw its own secret key."""
    engine = create_app({"DATA_DIR": folder, "DATABASE_URL": url}).extensions["database"]
    with engine.begin() as connection:
        connection.execute(site.delete().where(site.c.name == "secret_key"))
    engine.dispose()
    return url


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "rps.sqlite3"
    migrate(file.parent, f"sqlite:///{file}")
    return file


@pytest.fixture(scope="session")
def migrated_postgresql(tmp_path_factory, postgres):
    return migrate(tmp_path_factory.mktemp("migrated"), postgres.new_database())


@pytest.fixture
def migrated():
    """A test of the migrations makes this False, and its database starts with no tables."""
    return True


@pytest.fixture
def database_kind():
    """The database that a test runs on. tests/store/ and `on_both_databases` add PostgreSQL."""
    return "sqlite"


@pytest.fixture
def database_url(request, tmp_path, database_kind, migrated):
    """A database of the test's own, on which nobody has played."""
    if database_kind == "sqlite":
        if migrated:
            shutil.copy(request.getfixturevalue("migrated_sqlite"), tmp_path)
        yield f"sqlite:///{tmp_path / 'rps.sqlite3'}"
    else:
        postgres = request.getfixturevalue("postgres")
        original = request.getfixturevalue("migrated_postgresql") if migrated else "template0"
        url = postgres.new_database(copy_of=original)
        yield url
        postgres.drop_database(url)


class Forbidden:
    """Stands in for the request's connection while a page is drawn."""

    def __init__(self, connection):
        self.kept = connection

    def __getattr__(self, name):
        assert name in ("rollback", "close"), "a template ran SQL"
        return getattr(self.kept, name, lambda: None)


def forbid_sql_in_templates(app):
    def begin(_app, **_page):
        g.connection = Forbidden(g.get("connection"))

    def end(_app, **_page):
        g.connection = g.connection.kept

    before_render_template.connect(begin, app, weak=False)
    template_rendered.connect(end, app, weak=False)


@pytest.fixture(scope="session")
def build_app(tmp_path_factory):
    """Builds an app whose English shows unmarked text. Templates compile slowly, so all apps share them."""
    compiled_templates = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))

    def build(settings):
        app = create_app(settings)
        app.jinja_env.bytecode_cache = compiled_templates
        app.extensions["catalogues"]["en"] = PseudoCatalogue()
        forbid_sql_in_templates(app)
        return app

    return build


@pytest.fixture
def make_app(tmp_path, database_url, build_app):
    """Makes apps on the test's database, with any settings. The test may change them as it likes."""
    apps = []

    def make(**overrides):
        settings = {"DATA_DIR": tmp_path, "DATABASE_URL": database_url, "RANDOM_SOURCE": Random(len(apps))}
        apps.append(build_app(settings | overrides))
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["database"].dispose()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def engine(app):
    return app.extensions["database"]


@pytest.fixture
def player(app):
    return Player(app).arrive()


@pytest.fixture
def days_later(monkeypatch):
    def travel(days):
        then = clock.in_days(days)
        monkeypatch.setattr(clock, "now", lambda: then)

    return travel


@pytest.fixture
def server(tmp_path, database_url):
    with Server(tmp_path, DATABASE_URL=database_url, WEB_CONCURRENCY="3") as running:
        yield running
