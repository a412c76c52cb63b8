import os

import pytest
from hypothesis import settings

from companion.app import create_app
from companion.settings import Settings
from tests.support.depth import COMMIT, IN_FULL
from tests.support.phone import Phone, client_for
from tests.support.programs import Postgres
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    needs_a_program = {"postgres", "server", "own_server", "playwright", "pocket_build"} & set(
        item.fixturenames
    )
    if needs_a_program or "postgres" in item.name or item.path.parent.name == "serving":
        item.add_marker("thorough")


def pytest_collection_modifyitems(items):
    """The pocket edition is built first, and other tests run while it is."""

    def place(item):
        case = getattr(item, "callspec", None)
        if item.get_closest_marker("early"):
            return 0
        return 1 + ("pocket_build" in item.fixturenames or bool(case and "pocket" in case.id))

    items.sort(key=place)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a test that is skipped for any reason has failed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI skips nothing. {report.longrepr[2]}"
    return report


def pytest_report_header():
    return "samples: whole" if IN_FULL else f"samples: those of commit {COMMIT[:7] or 'none'}"


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def sqlite_app(tmp_path_factory):
    return create_app(Settings(data=tmp_path_factory.mktemp("data"), rate_limits=False))


@pytest.fixture(scope="session")
def postgres_app(postgres):
    return create_app(Settings.load({"database": postgres.new_database(), "rate_limits": "off"}))


@pytest.fixture
def app(sqlite_app):
    return sqlite_app


@pytest.fixture
def http(app):
    return client_for(app)


@pytest.fixture
def host(http):
    """The host of a new table, at which Ana, Ben and Cleo are listed without phones."""
    return Phone.host(http)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so a test that stops or harms a server starts its own."""
    with Server(tmp_path_factory.mktemp("server"), "--rate-limits", "off") as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running
