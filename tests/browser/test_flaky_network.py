"""Phones on bad Wi-Fi, through a relay that can lose what passes through it."""

import socket
import sys
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.support.browser import open_as, open_total, tap, tap_keys
from tests.support.pages import with_phones
from tests.support.phone import Phone
from tests.support.server import HOST_NAME, Server, eventually

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Relay:
    def __init__(self, server):
        self._listener, self._port = socket.create_server(("127.0.0.1", 0)), server.port
        self.site = f"http://{HOST_NAME}:{self._listener.getsockname()[1]}"
        self.cuts_replies, self._streams, self._silenced = False, set(), set()
        threading.Thread(target=self._accept, daemon=True).start()

    def silence_streams(self):
        """They stay open, and nothing more arrives."""
        eventually(lambda: self._streams)
        self._silenced |= self._streams

    def close(self):
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, server = self._listener.accept()[0], socket.socket()
                server.connect(("127.0.0.1", self._port))
                for ends in ((phone, server, False), (server, phone, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, is_reply):
        with suppress(OSError), source:
            while (data := source.recv(65536)) and not (is_reply and self.cuts_replies):
                if source not in self._silenced:
                    sink.sendall(data)
                if b"event: ping" in data:
                    self._streams.add(source)
            sink.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def relay(server):
    relay = Relay(server)
    yield relay
    relay.close()


@pytest.fixture
def host(server):
    host = Phone.host(server.http)
    host.start("farkle")
    return host


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


def entries(phone):
    return [line["text"] for line in phone.match["log"]]


def test_an_entry_made_offline_is_kept_and_sent_again(server, host, new_phone):
    page = open_as(new_phone(), server.site, host)
    page.context.set_offline(True)
    tap_keys(page, 1, 5)
    expect(page.locator("#kept-tray [role=img]")).to_have_count(2)
    page.locator("#dice [data-usual]").tap(force=True)
    tap(page, "Farkle")
    expect(page.locator("#connection")).to_contain_text("Your entry is kept")
    page.context.set_offline(False)
    shows(page, "Ben farkled")
    assert entries(host) == ["Ana banked 150", "Ben farkled"]
    expect(page.locator("#connection")).to_be_empty()


@pytest.mark.parametrize("reloads", [False, True])
def test_an_entry_whose_reply_is_lost_counts_once(relay, host, new_phone, reloads):
    page = open_as(new_phone(), relay.site, host)
    relay.cuts_replies = True
    tap(page, "Farkle")
    expect(page.locator("#connection")).to_contain_text("Your entry is kept")
    assert entries(host) == ["Ana farkled"]
    relay.cuts_replies = False
    if reloads:
        page.reload()
    shows(page, "Ben’s turn")
    tap(page, "Farkle")
    shows(page, "Cleo’s turn")
    assert entries(host) == ["Ana farkled", "Ben farkled"]


def test_an_unsent_entry_outlasts_a_reload(server, host, new_phone):
    page = open_as(new_phone(), server.site, host)
    page.route("**/actions", lambda route: route.abort())
    tap(page, "Farkle")
    page.reload()
    assert entries(host) == []
    page.unroute("**/actions")
    shows(page, "Ana farkled")


def test_fast_taps_on_different_keys_are_all_counted_and_answered_at_once(server, new_phone):
    host = Phone.host(server.http)
    host.start("beetle")
    page = open_as(new_phone(), server.site, host)
    busy = page.evaluate("""() => {
      const keys = document.querySelectorAll("#roll button");
      for (const die of "123212434") keys[die - 1].click();
      return document.querySelectorAll("[aria-busy]").length;
    }""")
    assert busy == 4
    shows(page, "Cleo’s 4 drew nothing")
    assert list(host.match["scores"].values()) == [3, 1, 0]


def test_what_was_typed_for_a_turn_that_has_passed_is_cleared_and_said_to_be(
    server, host, new_phone
):
    page = open_as(new_phone(), server.site, host)
    open_total(page)
    page.get_by_label("The turn’s total").fill("500")
    host.act("bank", points=500)
    expect(page.get_by_role("alert")).to_contain_text(
        "moved on, so what you had tapped was cleared"
    )
    expect(page.get_by_label("The turn’s total")).to_have_value("")
    assert entries(host) == ["Ana banked 500"]


def test_tapped_dice_outlast_a_rename_but_not_the_turn(server, host, new_phone):
    page = open_as(new_phone(), server.site, host)
    tap_keys(page, 1)
    host.api("PATCH", "/players/1", name="Anna")
    shows(page, "Anna’s turn")
    shows(page, "Bank 100")
    host.act("farkle")
    shows(page, "Ben’s turn")
    expect(page.locator("#kept-tray [role=img]")).to_have_count(0)


def test_a_stream_that_dies_silently_recovers(relay, host, new_phone):
    page = new_phone()
    page.clock.install()
    open_as(page, relay.site, host)
    relay.silence_streams()
    host.act("farkle")
    page.wait_for_timeout(300)
    shows(page, "Ana’s turn")
    page.clock.fast_forward(26_000)
    shows(page, "Ben’s turn")
    host.act("farkle")
    shows(page, "Cleo’s turn")


def test_a_phone_that_slept_catches_up_on_waking(server, host, new_phone):
    page = open_as(new_phone(), server.site, host)
    page.evaluate(HIDE, True)
    host.act("farkle")
    page.wait_for_timeout(300)
    shows(page, "Ana’s turn")
    page.evaluate(HIDE, False)
    shows(page, "Ben’s turn")


def test_phones_come_back_by_themselves_after_a_crash(own_server, new_phone):
    host = Phone.host(own_server.http)
    host.start("farkle")
    page = open_as(new_phone(), own_server.site, host)
    for name in ("Ana", "Ben"):
        own_server.kill()
        expect(page.locator("#connection")).to_contain_text("No connection")
        own_server.start()
        host.act("farkle")
        shows(page, f"{name} farkled")
        expect(page.locator("#connection")).to_be_empty()


def test_under_flask_run_phones_poll(tmp_path, new_phone):
    flask_run = [sys.executable, "-m", "flask", "--app", "companion.app", "run"]
    server = Server(tmp_path, command=flask_run, env={"COMPANION_DATA": str(tmp_path)})
    server.flags = ["--port", str(server.port)]
    with server:
        host = Phone.host(server.http)
        host.start("farkle")
        page = open_as(new_phone(), server.site, host)
        for name in ("Ana", "Ben"):
            host.act("farkle")
            shows(page, f"{name} farkled")
        expect(page.locator("#connection")).to_be_empty()


def click_at_once(page, *selectors):
    """Taps that all come before the first reply."""
    page.evaluate("all => all.forEach((each) => document.querySelector(each).click())", selectors)


def test_taps_queued_on_a_pad_that_then_goes_do_not_freeze_the_screen(server, new_phone):
    host = Phone.host(server.http, ["Ana", "Ben"])
    host.start("speed", wins=2)
    page = open_as(new_phone(), server.site, host)
    click_at_once(page, *[f"#quick button:has([data-initials={each}])" for each in "AB"] * 3)
    expect(page.get_by_role("alert")).to_contain_text("The 2 entries after it were not sent")
    host.api("POST", "/rematch")
    shows(page, "Game 1")


def test_entries_behind_a_refused_one_do_not_go_to_the_wrong_player(server, host, new_phone):
    page = open_as(new_phone(), server.site, host)
    click_at_once(page, "#dice [data-usual]", "#dice [value*=farkle]")
    expect(page.get_by_role("alert")).to_contain_text("The entry after it was not sent")
    assert entries(host) == []


def test_a_double_tap_on_a_way_to_keep_counts_once(server, host, new_phone):
    host.act("roll", dice="152344")
    page = open_as(new_phone(), server.site, host)
    click_at_once(page, *["#choose button:not([data-usual])"] * 2)
    tap(page, "Bank 150")
    shows(page, "Ana banked 150")


def test_dice_tapped_and_abandoned_do_not_carry_over(server, host, new_phone):
    page = open_as(new_phone(), server.site, host)
    tap_keys(page, 1, 5)
    open_total(page)
    for typed in ("5", ""):  # nor does typing that was erased hold the form to its step
        page.get_by_label("The turn’s total").fill(typed)
    host.act("adjust", player=3, points=50)
    shows(page, "adjusted")
    click_at_once(page, "[name=key][value='1']")
    page.get_by_label("The turn’s total").fill("500")
    tap(page, "Bank")
    shows(page, "Ana banked 500")
    expect(page.locator("#turn-total > [data-total-of]")).to_have_text("0")


def test_a_phone_whose_reply_to_sitting_down_is_lost_still_gets_its_seat(relay, host, new_phone):
    page = open_as(new_phone(), relay.site, host.stranger())
    relay.cuts_replies = True
    tap(page, "Ben")
    eventually(lambda: page.wait_for_timeout(20) or "Ben" in with_phones(host))
    relay.cuts_replies = False
    expect(page.locator("#you")).to_have_attribute("data-player", "2")


def test_a_pass_whose_reply_is_lost_can_be_taken_again(relay, host, new_phone):
    path = "/pass/" + host.api("POST", "/players/2/pass").json()["secret"]
    page = new_phone()
    page.goto(relay.site + path)
    relay.cuts_replies = True
    tap(page, "take the seat")
    eventually(lambda: page.wait_for_timeout(20) or "Ben" in with_phones(host))
    eventually(lambda: page.wait_for_timeout(20) or page.url.startswith("chrome-error:"))
    page.wait_for_load_state()
    relay.cuts_replies = False
    page.goto(relay.site + path)
    expect(page.locator("#you")).to_have_attribute("data-player", "2")


def test_other_phones_follow_after_the_last_match_is_deleted(server, host, new_phone):
    host.act("end")
    page = open_as(new_phone(), server.site, host.joined_by("Ben"))
    page.wait_for_timeout(300)
    host.api("DELETE", "/matches/1")
    shows(page, "You are in")


def test_two_people_removed_in_quick_succession_both_go(server, host, new_phone):
    page = open_as(new_phone(), server.site, host, "/people")
    for seat in (1, 2):
        page.locator(f"#person-{seat} > summary").tap()
    click_at_once(page, "#person-1 [name=unlist]", "#person-2 [name=unlist]")
    expect(page.locator("[name=unlist]")).to_have_count(1)
