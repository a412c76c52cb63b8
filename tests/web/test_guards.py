"""Origins, headers, cookies, rates, and text that stays text."""

from itertools import permutations

import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from companion.app import create_app
from companion.engine.fields import declared
from companion.games import CATALOGUE
from companion.settings import Settings
from companion.storage.grants import new_owner_key
from companion.storage.models import PhoneRow, db
from companion.web import rates
from tests.support.phone import NAMES, Phone, client_for, ok, refusal

EXTREMES = st.sampled_from(
    [None, True, 0, -1, 1, 2, 50, 2**63, 10**400, 1.5, 1e308, "", " ", "1", "A", "\0", "x" * 9000]
)
VALUES = st.recursive(
    EXTREMES | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=7)
        | st.dictionaries(st.sampled_from(["1", "2", "type", "player", "x"]), inner, max_size=3)
    ),
    max_leaves=7,
)
SHARES_ITS_TABLE = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://table.test"}, 200),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://table.test:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Referer": "http://table.test.elsewhere.test/"}, 403),
    ],
)
def test_a_change_made_with_a_cookie_must_come_from_our_own_pages(host, http, headers, status):
    headers = headers | {"Cookie": f"seat_{host.code}={host.token}"}
    reply = http.patch(f"/api/tables/{host.code}", json={"closed": True}, headers=headers)
    assert (reply.status_code, host.view["closed"]) == (status, status == 200)


def test_headers_and_cookies(http, app):
    made = http.post("/tables", data={"game": "mafia"})
    cookie = made.headers["Set-Cookie"]
    assert ("HttpOnly" in cookie, "SameSite=Lax" in cookie, "Secure" in cookie) == (
        True,
        True,
        False,
    )
    assert "Secure" in client_for(app).post("https://table.test/tables").headers["Set-Cookie"]
    page = http.get(made.headers["Location"])
    assert page.headers["Cache-Control"] == "no-store"
    assert "HX-Request" in page.headers["Vary"]
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    with app.app_context():
        stored = db.session.scalars(select(PhoneRow.token_hash)).all()
    assert not [token_hash for token_hash in stored if token_hash in cookie]


def test_a_browser_keeps_a_bounded_number_of_seats_and_those_with_history_last(http):
    def new_table():
        path = http.post("/tables").headers["Location"]
        http.post(f"{path}/players", data={"names": "Ana, Ben"})
        return path

    group = new_table()
    http.post(f"{group}/setup", data={"game": "farkle", "do": "start"})
    for _ in range(35):
        newest = new_table()
    assert len(http.cookies) == 30
    assert f'href="{newest}"' in http.get("/").text
    assert http.get(f"{group}/games").status_code == 200


@pytest.mark.parametrize("slug", CATALOGUE)
def test_names_and_notes_stay_text(http, slug):
    names = ["<img src=x> \"'{{7*7}}", "</text><img>\ndata: x", "\x021\x03 %s {0}", "a&amp;b"]
    host = Phone.host(http, names[: CATALOGUE[slug].about.most])
    host.start(slug)
    host.attempt("adjust", player=1, points=-1, note="<img src=y>")
    pages = [host.page(path) for path in ("", "/people", "/screen", "/events", f"/rules/{slug}")]
    host.act("end")
    for reply in (*pages, host.page("/matches/1"), host.page("/history"), host.stranger().page()):
        assert reply.status_code == 200
        assert not BeautifulSoup(reply.text, "html.parser").select("img")
    assert "<img src=x> \"'{{7*7}}" in BeautifulSoup(pages[1].text, "html.parser").text


def test_a_large_or_unreadable_request_is_refused(http):
    assert "64 kB" in refusal(http.post("/api/tables", content=b" " * 65537), 413)
    for body in (b"{", b"[]", b"\xff", b'{"players": ' + b"[" * 5000, b'{"players": ["\\ud800"]}'):
        refusal(http.post("/api/tables", content=body), 400)


@pytest.mark.thorough
@pytest.mark.parametrize("slug", CATALOGUE)
@settings(SHARES_ITS_TABLE, max_examples=120)
@given(data=st.data())
def test_no_action_with_wrong_types_or_extreme_values_is_a_fault(host, slug, data):
    game = CATALOGUE[slug]
    if not host.match or host.match["over"]:
        host.api("POST", "/players", players=["Dev"])
        ok(host.api("POST", "/matches", game=slug, players=[1, 2, 3, 4][: game.about.most]))
    tag = data.draw(st.sampled_from(list(game.actions)))
    fields = dict.fromkeys(declared(game.actions[tag]), VALUES)
    action = data.draw(st.fixed_dictionaries({}, optional=fields | {"id": VALUES}))
    assert host.api("POST", "/actions", type=tag, **action).status_code < 500
    form = {name: str(value) for name, value in action.items()}
    assert host.submit("/actions", do=f'{{"type": "{tag}"}}', **form).status_code < 500


@pytest.mark.thorough
@settings(SHARES_ITS_TABLE, max_examples=200)
@given(slug=st.sampled_from(list(CATALOGUE)), value=VALUES, data=st.data())
def test_no_other_input_is_a_fault(host, slug, value, data):
    option = data.draw(st.sampled_from([*declared(CATALOGUE[slug].rules), "preset"]))
    name = data.draw(st.sampled_from(["game", "options", "players", "first", "name", "seat"]))
    asked = data.draw(
        st.sampled_from([option, "hand", "against", "dice", "rolls", "players", "key"])
    )
    query = {"params": {"hand": "11234", asked: str(value)[:300]}}
    replies = [
        host.api("POST", "/matches", **{"game": slug, name: value}),
        host.api("POST", "/matches", game=slug, options={option: value}),
        host.attempt("end"),
        host.api("PATCH", "/players/1", **{name: value}),
        host.api("PATCH", scorekeeper=value),
        host.api("PATCH", scorekeeper="everyone"),
        host.submit("/setup", game=slug, first="", **{option: str(value)}),
        host.request("GET", "/join", params={"code": str(value)[:300]}),
        host.page(**query),
        *(
            host.request("GET", f"{part}/{slug}", **query)
            for part in ("/api/check", "/api/odds", "/check", "/odds", "/rules")
        ),
    ]
    assert max(reply.status_code for reply in replies) < 500


@pytest.fixture
def limited(tmp_path):
    return client_for(create_app(Settings(data=tmp_path)))


def test_guessing_codes_is_stopped_but_not_for_seated_phones(limited):
    host = Phone.host(limited)
    statuses = [limited.get("/api/tables/222222").status_code for _ in range(201)]
    assert statuses == [404] * rates.WRONG_CODES + [429]
    assert "wrong codes" in refusal(host.stranger().api("GET"), 429)
    assert limited.get(f"/join?code={host.code}").status_code == 429
    assert host.view["code"] == host.code


def test_new_tables_are_limited(limited):
    statuses = [limited.post("/api/tables").status_code for _ in range(121)]
    assert statuses == [201] * rates.NEW_TABLES + [429]


@pytest.mark.parametrize(
    ("path", "limit"), [("/matches/1", rates.LOOKS_AT_HISTORY), ("/history.json", rates.EXPORTS)]
)
def test_history_is_limited(limited, path, limit):
    (host := Phone.host(limited)).start("farkle")
    statuses = [host.stranger().page(path).status_code for _ in range(limit + 1)]
    assert statuses == [200] * limit + [429]
    assert host.act("farkle")["turn"] == 2


def test_the_apis_standings_share_that_limit(limited):
    host = Phone.host(limited)
    statuses = [host.api("GET", "/standings").status_code for _ in range(rates.LOOKS_AT_HISTORY)]
    assert set(statuses) == {200}
    assert [host.api("GET", "/standings").status_code, host.page("/history").status_code] == [
        429
    ] * 2


@pytest.mark.parametrize("zone", ["__init__/x", "../x", "Europe", "%00", "tzdata.zi", "x" * 999])
def test_any_zone_cookie_will_do(host, zone):
    assert host.page("/history", headers={"Cookie": f"zone={zone}"}).status_code == 200


def test_revoking_ends_every_owners_link_but_a_new_one(app, http):
    with app.app_context():
        earlier, mine = (f"/owner/{new_owner_key()}" for _ in range(2))
    fresh = http.post(mine).headers["Location"]
    assert [http.get(link).status_code for link in (earlier, mine, fresh)] == [404, 404, 200]


def test_the_order_of_cookies_changes_nothing(http):
    cookies = [f"seat_{host.code}={host.token}" for host in (Phone.host(http) for _ in range(3))]
    homes = {
        http.get("/", headers={"Cookie": "; ".join(order)}).text for order in permutations(cookies)
    }
    assert len(homes) == 1


def test_forty_phones_behind_one_address_meet_no_limit(limited):
    host = Phone.host(limited, [])
    for number in range(40):
        assert {limited.get("/join?code=222222").status_code for _ in range(3)} == {404}
        ok(limited.post("/api/tickets", json={"name": NAMES[0]}))
        host.joined_by(f"P{number}")
    assert len(host.view["players"]) == 40
