"""iOS 15.4 is the floor. Other tests run without what it lacks of the scripts' world."""

import re

from playwright.sync_api import expect

from companion.settings import RESOURCES
from tests.support.browser import open_as, tap
from tests.support.phone import Phone

NEWER_CSS = (
    r'color-mix|light-dark|subgrid|: clip\b|content: "[^"]*" /|@media[^{]*[<>]|&|@layer|@scope'
)


def test_the_styles_need_nothing_newer():
    sheets = {
        path.name: path.read_text("utf-8") for path in RESOURCES.glob("static/styles/**/*.css")
    }
    assert len(sheets) > 10
    assert {
        name: found for name, text in sheets.items() if (found := re.findall(NEWER_CSS, text))
    } == {}


def test_only_a_browser_that_lacks_what_we_need_is_told_so(server, new_phone):
    page = new_phone()
    page.goto(server.site)
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    styles = server.http.get(page.locator("[rel=stylesheet]").first.get_attribute("href")).text
    unknown = styles.replace(":has(", ":unheard-of(")
    page.route("**/app.css", lambda route: route.fulfill(body=unknown, content_type="text/css"))
    page.reload()
    expect(page.get_by_text("needs iOS or Safari 15.4")).to_be_in_viewport()


def test_a_fault_in_a_script_does_not_pass_for_the_network(server, browser):
    (host := Phone.host(server.http)).start("farkle")
    with browser.new_context(has_touch=True) as context:
        page = open_as(context.new_page(), server.site, host)
        page.evaluate("delete window.Request")
        tap(page, "Farkle")
        expect(page.get_by_role("alert")).to_contain_text("a fault of its own")
        expect(page.locator("#connection")).to_be_empty()
        page.reload()
        expect(page.locator("#last-entry")).to_contain_text("Ana")


def test_vibration_is_offered_only_where_there_is_some(server, new_phone):
    host, android, iphone = Phone.host(server.http), new_phone(), new_phone()
    iphone.add_init_script("delete Navigator.prototype.vibrate")
    expect(open_as(android, server.site, host, "/people").get_by_label("Vibrate")).to_be_visible()
    expect(open_as(iphone, server.site, host, "/people").get_by_label("Sounds")).to_be_visible()
    expect(iphone.get_by_label("Vibrate")).to_be_hidden()


def test_the_manifest_keeps_the_app_in_the_browser_that_scans_open(server, new_phone):
    (page := new_phone()).goto(server.site)
    manifest = server.http.get(page.locator("[rel=manifest]").get_attribute("href")).json()
    assert manifest["display"] == "browser"
