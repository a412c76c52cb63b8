import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import browser as phones
from tests.support.programs import find_chromium, missing

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield phones.launch(playwright, find_chromium(playwright) or missing("Chromium"))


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
