"""Every screen in each language, and a table whose phones each read another."""

import re
import sys

import pytest
from playwright.sync_api import expect

from companion import languages
from tests.browser.test_role_codes import link_for
from tests.browser.test_screens import faults_on_tour, layout_faults
from tests.support import pseudo, tour
from tests.support.browser import open_as, peek, tap, tap_cards, tap_keys
from tests.support.phone import CROWD, NAMES, Phone, mafia_table
from tests.support.pocket import PocketPage, hosting
from tests.support.server import Server
from tests.support.words import as_on

ALL_THAT_IS_SAID = """() => {
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT), said = [];
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (!parentElement.closest("script, noscript, style, #language")) said.push(data);
  }
  for (const name of ["aria-label", "placeholder", "alt", "data-narration", "data-announce"]) {
    for (const each of document.querySelectorAll(`[${name}]`)) said.push(each.getAttribute(name));
  }
  return said.join(" ");
}"""
CODES_AND_ADDRESSES = re.compile(r"\S*table\.test\S*|\b[A-Z2-9]{3} ?[A-Z2-9]{3}\b")
TYPED_ON_THE_TOUR = [
    *(*NAMES, *CROWD, *tour.AWKWARD_NAMES, "Zoe Berg Yan Xan", "Table Companion"),
    *("Thursday crew", "Hearts Spades Hanabi", "Spring", "Witch: Once, may strike or spare anyone"),
]
WORD = re.compile("[A-Za-z]{3,}")
VOICES = """{
  window.spoken = [];
  speechSynthesis.getVoices = () => [{ lang: "en-GB" }, { lang: "es_MX" }];
  speechSynthesis.speak = ({ text, lang }) => spoken.push([lang, text]);
}"""


@pytest.fixture(scope="module")
def polyglot(tmp_path_factory):
    """A server that has the made-up language too."""
    folder = tmp_path_factory.mktemp("polyglot")
    command = (sys.executable, pseudo.__file__, pseudo.write_catalogue(folder))
    with Server(folder / "data", "--rate-limits", "off", command=command) as running:
        yield running


def unmarked_words(page):
    said = CODES_AND_ADDRESSES.sub("", page.evaluate(ALL_THAT_IS_SAID))
    return {*WORD.findall(said)} - {*WORD.findall(" ".join(TYPED_ON_THE_TOUR))}


@pytest.mark.parametrize("part", tour.PARTS.values(), ids=tour.PARTS)
def test_no_screen_has_unmarked_text_or_clips_a_longer_language(polyglot, new_phone, part):
    def inspect(page, _):
        yield from sorted(unmarked_words(page))
        yield from layout_faults(page, ["usual"])

    page = tour.forgetful(new_phone(locale=pseudo.CODE, reduced_motion="reduce", is_mobile=False))
    report = faults_on_tour(polyglot, page, part(polyglot, False), inspect)
    assert not report, report


def test_that_notices_english(polyglot, new_phone):
    (page := new_phone()).goto(f"{polyglot.site}/join")
    assert {"Join", "camera"} < unmarked_words(page)


@pytest.mark.parametrize("code", languages.FILES)
@pytest.mark.parametrize("part", tour.PARTS.values(), ids=tour.PARTS)
def test_every_screen_fits_in_each_language(server, new_phone, part, code):
    def inspect(page, _):
        assert page.locator("html").get_attribute("lang") == code
        return layout_faults(page, ["usual"], pad_fits_in=["usual"])

    page = tour.forgetful(new_phone(locale=code, reduced_motion="reduce", is_mobile=False))
    report = faults_on_tour(server, page, part(server, False), inspect)
    assert not report, report


def shows(pages, *texts):
    for page, text in zip(pages, texts, strict=True):
        expect(page.locator("main")).to_contain_text(text)


def test_three_phones_play_pusoy_dos_in_three_languages(server, new_phone):
    host = Phone.host(server.http)
    seats = [host.joined_by(name) for name in NAMES[:3]]
    host.start("pusoy-dos")
    locales = ("en-GB", "es-MX", "en-US")
    pages = [
        open_as(new_phone(locale=locale), server.site, seat)
        for locale, seat in zip(locales, seats, strict=True)
    ]
    ana, ben, cleo = pages
    cleo.locator("#menu > summary").tap()
    with cleo.expect_navigation():
        tap(cleo, "Filipino")
    expect(cleo.locator("html")).to_have_attribute("lang", "fil")
    for page in pages:
        page.locator("#tab-2").check()
    tap_cards(ana, "3C", "3D")
    tap(ana, "Play")
    shows(pages, "Beat a pair of 3s", "A superar: pareja de treses", "Talunin ang parehang tres")
    tap_cards(cleo, "4C", "4S", "4H")
    expect(cleo.locator("main")).to_contain_text("pareha lang ang puwedeng ipatong")
    host.act("win", player=2)
    shows(pages, "Ben wins", "Gana Ben", "Panalo si Ben")
    ben.goto(f"{server.site}/")
    expect(ben.get_by_role("heading", name="¿A qué jugamos?")).to_be_visible()


def test_three_phones_play_mafia_in_three_languages(server, new_phone):
    host, phones = mafia_table(server.http, 5, facilitator="app")
    roles = {phone.state["role"]: phone for phone in phones.values()}
    readers = {"en": roles["mafia"], "es": roles["doctor"], "tl": roles["detective"]}
    pages = [open_as(new_phone(locale=code), server.site, seat) for code, seat in readers.items()]
    cards = [" ".join(peek(page, seconds=0.6).split()) for page in pages]
    starts = ("You are Mafia Each", "Eres Médico Cada noche", "Ikaw ang Detective Gabi-gabi")
    assert list(map(str.startswith, cards, starts)) == [True] * 3
    host.act("advance")
    shows(pages, "Choose a player", "Elige a un jugador", "Pumili ng manlalaro")
    mafioso, victim = roles["mafia"].player, roles["townsperson"].player
    for page, target in zip(pages, (victim, victim, mafioso), strict=True):
        page.locator(f"[name=target][value='{target}']").check()
        tap(page, as_on(page, "Confirm"))
    for phone in phones.values():
        if phone not in readers.values():
            phone.act("choose", target=mafioso)
    shows(pages, "Nobody was eliminated", "no cayó nadie", "Walang natanggal kagabi")
    assert f"{NAMES[mafioso - 1]}: Mafia" in peek(pages[2])
    for phone in phones.values():
        phone.act("vote", target=victim if phone.player == mafioso else mafioso)
    shows(pages, "The town wins", "Gana el pueblo", "Panalo ang bayan")


def test_a_tv_narrates_in_its_own_language_or_says_that_it_cannot(server, new_phone):
    host, _ = mafia_table(server.http, 5, facilitator="app")
    host.act("advance")
    (tv := new_phone(locale="es", viewport={"width": 1280, "height": 720})).add_init_script(VOICES)
    tv.goto(f"{server.site}/t/{host.code}/screen")
    tap(tv, "Toca para oírlo")
    [(voice, news)] = tv.evaluate("spoken")
    assert (voice, news.endswith("Elijan todos a un jugador.")) == ("es_MX", True)

    tv.locator("#menu > summary").click()
    with tv.expect_navigation():
        tv.get_by_role("button", name="Filipino").click()
    tap(tv, "I-tap para marinig")
    expect(tv.get_by_role("alert")).to_contain_text("Walang boses na Filipino")
    assert tv.evaluate("spoken") == []
    tv.goto(f"{server.site}/t/{host.code}")
    expect(tv.locator("html")).to_have_attribute("lang", "es")


def test_a_spanish_pad_writes_and_reads_a_comma(server, new_phone):
    (host := Phone.host(server.http, NAMES[:2])).start("scoresheet")
    page = open_as(new_phone(locale="es"), server.site, host)
    expect(page.get_by_role("button", name="Coma decimal")).to_have_text(",")
    tap_keys(page, *"1500+7.5")
    expect(page.locator("main")).to_contain_text("1500+7,5 = 1507,5")
    tap(page, "Siguiente")
    tap_keys(page, *"1.500")
    tap(page, "Apuntar ronda 1")
    expect(page.get_by_role("alert")).to_contain_text("“1,500” se puede leer de dos maneras")
    page.get_by_role("textbox", name="Puntos de Ben").tap()
    tap_keys(page, "back", "back")
    tap(page, "Apuntar ronda 1")
    expect(page.locator("#board")).to_contain_text("1.507,5")
    assert host.match["scores"] == {"1": 1507.5, "2": 1.5}


def test_the_pocket_edition_follows_the_phone_and_then_the_choice(pocket_build, new_phone):
    (shell := new_phone(locale="es-AR")).add_init_script("navigator.standalone = false")
    with hosting(pocket_build) as address:
        shell.goto(address)
        expect(shell.get_by_role("status")).to_contain_text("Primero añádela")
        with shell.expect_navigation(timeout=120_000):
            tap(shell, "Usarla en esta pestaña")
        pocket = PocketPage(shell, address).started()
    shows([pocket], "¿A qué jugamos?")
    tap(pocket, "Filipino")
    shows([pocket], "Ano ang lalaruin?")
    pocket.reload()
    shows([pocket], "Ano ang lalaruin?")
    expect(shell.locator("#licences")).to_have_text("Mga lisensiya")
    assert shell.locator("html").get_attribute("lang") == "fil"


@pytest.mark.usefixtures("role_page")
def test_a_role_is_in_its_readers_language_and_not_the_hosts(pocket, new_phone):
    own = [{"name": "Doctor Who", "description": "Hold to peek", "count": 2}]
    host, cards = Phone.host(pocket.http, NAMES[:4]), set()
    host.start("mafia", deal="codes", own_roles=own, detective=False)
    pocket.goto(f"{pocket.site}/t/{host.code}")
    tap(pocket, "Next: Ana’s code")
    page = new_phone(locale="es")
    for name in NAMES[:4]:
        page.goto(link_for(pocket, name))
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        page.get_by_role("button", name="Mantén y mira").hover()
        page.mouse.down()
        cards.add(" ".join(page.locator("#secret:visible").inner_text().split()[:8]))
        page.mouse.up()
        tap(pocket, re.compile("^Next: |That is everyone"))
    assert page.locator("html").get_attribute("lang") == "es"
    assert cards == {
        "Eres Mafia Cada noche eliges una víctima. Ganas",
        "Eres Médico Cada noche salvas a un jugador.",
        "Tu rol es Doctor Who Hold to peek.",
    }
