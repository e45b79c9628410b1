import time

import pytest

from tests.store.returning import database_kind, migrated, old_database, people, recording_beside, scenes

__all__ = ["database_kind", "migrated", "old_database", "people", "scenes"]


@pytest.fixture(scope="session")
def recorded():
    return recording_beside(__file__)


@pytest.fixture(autouse=True)
def _in_the_recordings_time_zone():
    """The daily rival goes by the server's date."""
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()
