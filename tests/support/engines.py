"""WebKit and Firefox, as Debian builds them, through Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By

from tests.support.programs import missing
from tests.support.server import eventually

os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}


def _program(name):
    return shutil.which(name) or missing(name)


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None) or missing(
        "WebKitGTK"
    )
    options.binary_location = str(browser)
    options.add_argument("--automation")
    driver = _program("WebKitWebDriver")
    command = [
        _program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1024x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=os.environ | display)
            with webdriver.WebKitGTK(options=options, service=service) as session:
                session.set_window_size(447, 800)
                yield session
        finally:
            screen.terminate()


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(_program("geckodriver"))
    with webdriver.Firefox(options=options, service=service) as session:
        session.set_window_size(450, 820)
        yield session


def open_as(session, server, phone):
    session.get(f"{server.url}/join")
    session.add_cookie({"name": f"seat_{phone.code}", "value": phone.token})
    session.get(f"{server.url}/t/{phone.code}")


def find(session, selector):
    return eventually(lambda: session.find_elements(By.CSS_SELECTOR, selector))[0]


def shows(session, selector, text):
    def does():
        with suppress(StaleElementReferenceException):
            return text in " ".join(find(session, selector).get_property("innerText").split())

    eventually(does)


def press(session, selector):
    """After the moment in which a tap counts as meant for the step before."""
    control = find(session, selector)
    session.execute_async_script(
        "arguments[0].scrollIntoView(); setTimeout(arguments[1], 450)", control
    )
    control.click()
