"""For a test that runs on PostgreSQL as well as SQLite. `make test` leaves out its PostgreSQL run."""

import pytest

on_both_databases = pytest.mark.parametrize("database_kind", ["sqlite", "postgresql"])
