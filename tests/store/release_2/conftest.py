import pytest

from tests.store.returning import database_kind, migrated, old_database, people, recording_beside, scenes

__all__ = ["database_kind", "migrated", "old_database", "people", "scenes"]


@pytest.fixture(scope="session")
def recorded():
    return recording_beside(__file__)
