"""A short evening in WebKit and in Firefox, each with a second browser of its kind following."""

from contextlib import ExitStack

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support import engines
from tests.support.engines import find, press, shows
from tests.support.pages import with_phones
from tests.support.phone import Phone, mafia_table


@pytest.mark.parametrize("engine", [engines.webkit, engines.firefox])
def test_farkle_with_a_second_browser_following_and_a_mafia_peek(server, engine):
    with ExitStack() as browsers:
        ana, zoe = (browsers.enter_context(engine()) for _ in range(2))
        table = Phone.host(server.http, ["Ana"])
        engines.open_as(ana, server, table.sit("Ana"))
        zoe.get(f"{server.url}/t/{table.code}")
        table.api("POST", "/players", players=["Ben"])
        shows(zoe, "#sit-down", "Ben")
        find(zoe, "#name").send_keys("Zoe", Keys.ENTER)
        shows(zoe, "main", "You are in")
        assert with_phones(table) == ["Ana", "Zoe"]
        assert not find(zoe, "#too-old").is_displayed()

        table.start("farkle")
        for face in (1, 1, 5):
            press(ana, f"#dice [name=key][value='{face}']")
        shows(ana, "#dice [data-usual]", "Bank 250")
        press(ana, "#dice [data-usual]")
        shows(zoe, "#last-entry", "Ana banked 250")
        press(zoe, "#dice [value*=farkle]")
        shows(ana, "#now", "Zoe’s turn")
        assert find(ana, "#problem").text == find(ana, "#connection").text == ""

        host, phones = mafia_table(server.http, 4)
        engines.open_as(ana, server, phones[1])
        assert not find(ana, "#secret").is_displayed()
        ActionChains(ana).click_and_hold(find(ana, "[data-peek]")).perform()
        shows(ana, "#secret h2", phones[1].state["role"].title())
        ActionChains(ana).release().perform()
        shows(ana, "[data-face-down]", "You have seen this role")
        assert (find(ana, "#secret").is_displayed(), host.state["seen"]) == (False, [1])
