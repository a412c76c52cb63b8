"""Phones in a real Chromium."""

import io
import re

import zxingcpp
from PIL import Image

from tests.support.server import HOST_NAME

PHONE = {"width": 390, "height": 720}
# A script taps faster than a thumb can bounce. This moves the clock on instead of waiting.
A_SECOND_BEFORE_EACH_PRESS = """{
  let skipped = 0;
  try { skipped = Number(sessionStorage.skipped ?? 0); } catch {}
  const skip = () => (sessionStorage.skipped = skipped += 1000);
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, skip, true);
  const now = performance.now.bind(performance);
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  performance.now = () => now() + skipped;
  const later = { get() { return stamp.call(this) + skipped; } };
  Object.defineProperty(Event.prototype, "timeStamp", later);
}"""

WITHOUT_WHAT_IOS_15_LACKS = """
  delete HTMLFormElement.prototype.requestSubmit;
  delete Element.prototype.moveBefore;
  delete Document.parseHTMLUnsafe;
  delete Promise.withResolvers;
  for (const name of ["timeout", "any"]) delete AbortSignal[name];
"""


# Any other name is left unresolved, so a page that reached for a CDN would fail.
_NAMES = [f"MAP {name} 127.0.0.1" for name in (HOST_NAME, f"*.{HOST_NAME}", "*.localhost")]
ARGUMENTS = [
    f"--host-resolver-rules={', '.join(_NAMES)}, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
]


def launch(playwright, executable, *more):
    return playwright.chromium.launch(executable_path=executable, args=[*ARGUMENTS, *more])


def new_phone(browser, *, unhurried=True, **details):
    settings = {"viewport": PHONE, "has_touch": True, "is_mobile": True} | details
    page = browser.new_context(**settings).new_page()
    if unhurried:
        page.context.add_init_script(A_SECOND_BEFORE_EACH_PRESS + WITHOUT_WHAT_IOS_15_LACKS)
    return page


def become(page, site, phone):
    """Swap the cookies, on a page that is still. A live one would answer by going elsewhere."""
    if page.url.startswith(site):
        page.goto(f"{site}/healthz")
    page.context.clear_cookies()
    if phone and phone.token:
        cookie = {"name": f"seat_{phone.code}", "value": phone.token, "url": site}
        page.context.add_cookies([cookie])


def open_as(page, site, phone, path=""):
    """Show a table as the API's `phone` sees it."""
    become(page, site, phone)
    page.goto(f"{site}/t/{phone.code}{path}")
    return page


def qr_code(page):
    return page.get_by_role("img", name="QR code").first


def scan(page):
    """Read the QR code on a screen, as a camera would."""
    answered(page)
    if (invitation := page.locator("#invite:not([open]) > summary")).count():
        invitation.click()
    qr_code(page).evaluate("code => code.scrollIntoView({block: 'center'})")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return code.text


def button(page, name, *, exact=False):
    """Undo and Redo go on to name an entry, which is not what they are called."""
    named = page.get_by_role("button", name=name, exact=exact)
    is_wanted = str(name).startswith(("Undo", "Redo"))
    return named if is_wanted else named.and_(page.locator(":not(#voice *)"))


def answered(page):
    """Wait as a person does, until the last tap has had its answer."""
    page.locator("html:not([data-offline]) [aria-busy]").first.wait_for(state="detached")


def tap(page, name, *, exact=False):
    answered(page)
    button(page, name, exact=exact).tap()


def tap_keys(page, *keys):
    for key in keys:
        answered(page)
        page.locator(f"#pad [name=key][value='{key}']:visible").tap()


def tap_cards(page, *cards):
    for card in cards:
        page.locator(f"[name=suit][value={card[-1]}]").tap()
        tap_keys(page, card[:-1])


def peek(page, seconds=0):
    """Hold the button, read what shows, and let go."""
    answered(page)
    page.locator("[data-peek]").hover()
    page.mouse.down()
    secret = page.locator("#secret:visible").inner_text()
    page.wait_for_timeout(seconds * 1000)
    page.mouse.up()
    return secret


def hold_to_open(page, name):
    opener = button(page, f"{name}: hold to open")
    answered(page)
    opener.hover()
    page.mouse.down()
    opener.wait_for(state="detached")
    page.mouse.up()


def tap_link(page, link):
    """Playwright waits for the page that a link leads to, but not in the pocket edition's frame."""
    answered(page)
    with page.expect_navigation():
        link.tap()


def open_menu(page):
    answered(page)
    page.locator("#menu > summary").tap()
    return page.locator("#menu nav")


def from_menu(page, item):
    tap_link(page, open_menu(page).get_by_role("link", name=item))


def stop_match(page, how):
    open_menu(page).get_by_text("Stop this match…").tap()
    tap(page, how)


def set_text_size(page, size):
    page.add_init_script(f"localStorage['text size'] = JSON.stringify('{size}')")
    return page


def open_total(page):
    page.locator("label[for=tab-2]").tap()


def follow(page, name):
    tap_link(page, page.get_by_role("link", name=name).first)


def code_on(page):
    """The table's code, as a person reads it off the screen."""
    codes = page.get_by_text(re.compile(r"^[A-Z2-9]{3} [A-Z2-9]{3}$"))
    return codes.filter(visible=True).first.inner_text()


def join_by_code(page, site, code):
    page.goto(site)
    follow(page, "Join")
    page.get_by_label("Type the table’s code").fill(code.lower())
    tap(page, "Join")
    return page
