from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import browser as phones
from tests.support.pocket import PocketPage, built_in, hosting
from tests.support.programs import find_chromium, missing

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    return find_chromium(playwright) or missing("Chromium")


@pytest.fixture(scope="session")
def browser(playwright, chromium):
    return phones.launch(playwright, chromium)


@pytest.fixture
def new_phone(browser):
    """Makes phones. A script error or a breach of the CSP on any of them fails the test."""
    pages, faults = [], []

    def make(**details):
        page = phones.new_phone(browser, **details)
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture(scope="session")
def pocket_build(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    return built_in((own if worker_id == "master" else own.parent) / "pocket")


@pytest.fixture(scope="session")
def installed_pocket(browser, pocket_build):
    """Its file server stops after the first load."""
    shell, faults = phones.new_phone(browser, reduced_motion="reduce"), []
    shell.context.set_default_timeout(15_000)
    shell.on("pageerror", lambda error: faults.append(error.stack))
    with hosting(pocket_build) as address:
        return PocketPage(shell, address).open(), faults


@pytest.fixture
def pocket(installed_pocket):
    page, faults = installed_pocket
    faults.clear()
    if page.shell.locator("#cover").is_visible():  # an earlier test failed half way
        page.reload()
    yield page
    assert faults == []


@pytest.fixture(params=["server", "pocket"])
def at_home(request, new_phone):
    """A phone of each edition, about to pick a game for a new table."""
    edition = request.getfixturevalue(request.param)
    page = edition if request.param == "pocket" else new_phone(reduced_motion="reduce")
    page.goto(f"{edition.site}/")
    if (new_table := page.get_by_role("link", name="New table")).count():
        phones.tap_link(page, new_table)
    return page


@pytest.fixture
def role_page(pocket, pocket_build):
    """The pocket edition's address answers again, for the players' phones."""
    with hosting(pocket_build, port=urlsplit(pocket.address).port):
        yield
