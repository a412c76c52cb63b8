import pytest


@pytest.fixture(params=["sqlite", "postgres"])
def app(request):
    """Every service test runs on both databases."""
    return request.getfixturevalue(f"{request.param}_app")
