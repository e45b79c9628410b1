import pytest


@pytest.fixture(params=["sqlite", "postgresql"])
def database_kind(request):
    """A test that takes `server` or `database_url` runs on both databases."""
    return request.param
