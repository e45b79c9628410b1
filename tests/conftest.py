import os
from random import Random

import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from app import create_app
from app.store import clock
from harness.postgres import Postgres, find_programs
from harness.servers import SETTINGS, Server
from tests.player import Player
from tests.pseudo_language import PseudoCatalogue

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch):
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None:
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """A fresh, empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'rps.sqlite3'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Shared by every test's app, since compiling takes longer than most tests do."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


def checked(cached):
    def draw_and_compare(*key, caller):
        drawn = caller()
        assert cached(*key, caller=lambda: drawn) == drawn, f"this fragment depends on more than {key}"
        return drawn

    return draw_and_compare


@pytest.fixture
def make_app(tmp_path, database_url, compiled_templates):
    apps = []

    def make(**overrides):
        settings = {"DATA_DIR": tmp_path, "DATABASE_URL": database_url, "RANDOM_SOURCE": Random(len(apps))}
        apps.append(create_app(settings | overrides))
        apps[-1].jinja_env.bytecode_cache = compiled_templates
        apps[-1].jinja_env.globals["cached"] = checked(apps[-1].jinja_env.cached)
        apps[-1].extensions["catalogues"]["en"] = PseudoCatalogue()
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
