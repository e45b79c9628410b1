import pytest


@pytest.fixture(params=["sqlite", "postgresql"])
def database_kind(request):
    """The store's tests run on both databases."""
    return request.param
