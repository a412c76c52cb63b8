"""Phones in a real Chromium."""

import io

import zxingcpp
from PIL import Image

from tests.support.server import HOST_NAME

PHONE = {"width": 390, "height": 844}


def launch(playwright, executable):
    # Any other name is left unresolved, so a page that reached for a CDN would fail.
    rules = f"MAP {HOST_NAME} 127.0.0.1, MAP *.{HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=executable, args=arguments)


def new_phone(browser, **details):
    settings = {"viewport": PHONE, "has_touch": True, "is_mobile": True} | details
    return browser.new_context(**settings).new_page()


def open_as(page, site, phone, path=""):
    """Show a table as the API's `phone` sees it."""
    page.context.clear_cookies()
    if phone.token:
        page.context.add_cookies(
            [{"name": f"seat_{phone.code}", "value": phone.token, "url": site}]
        )
    page.goto(f"{site}/t/{phone.code}{path}")
    return page


def scan(page):
    """Read the QR code on a screen, as a camera would."""
    page.locator(".qr").first.wait_for()
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return code.text


def button(page, name, *, exact=False):
    return page.get_by_role("button", name=name, exact=exact)


def tap(page, name, *, exact=False):
    button(page, name, exact=exact).tap()


def tap_keys(page, *keys):
    for key in keys:
        page.locator(f"#pad [name=key][value='{key}']:visible").tap()


def tap_cards(page, *cards):
    for card in cards:
        page.locator(f"[name=suit][value={card[-1]}]").tap()
        tap_keys(page, card[:-1])


def peek(page, seconds=0):
    """Hold the button, read what shows, and let go."""
    page.locator(".peek").hover()
    page.mouse.down()
    secret = page.locator("#secret:visible").inner_text()
    page.wait_for_timeout(seconds * 1000)
    page.mouse.up()
    return secret
