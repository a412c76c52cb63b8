"""Every route, as every kind of caller, by day in a Mafia match that the app runs."""

import pytest

from companion.storage.grants import new_owner_key
from tests.support.pages import parsed, said
from tests.support.phone import Phone, mafia_table, ok, refusal

CALLERS = ("stranger", "watcher", "player", "eliminated", "host", "another table’s host")
OPEN = (200,) * 6
T, API = "/t/<code>", "/api/tables/<code>"
RESULT = {"title": "Gin", "finished_at": "2020-01-01"}
VOTE = {"type": "vote", "target": None}


def hosts(status):
    return (401, 403, 403, 403, status, 401)


def seated(status):
    return (401, *[status] * 4, 401)


def public(status=200):
    """A token from another table is refused, so that a script notices its mistake."""
    return (status,) * 5 + (401,)


def nobody(status):
    return (status,) * 6


ROUTES = {
    "GET /": OPEN,
    "GET /healthz": OPEN,
    "GET /assets/<fingerprint>/<path:name>": OPEN,
    "GET /pocket/": nobody(404),
    "GET /pocket/<path:name>": nobody(404),
    "GET /join": OPEN,
    "GET /scoreboard": OPEN,
    "GET /me": OPEN,
    "POST /me": (nobody(303), {"name": "Zoe"}),
    "POST /language": (nobody(303), {"language": "es"}),
    "POST /tables": nobody(303),
    "GET /rules": OPEN,
    "GET /rules/<slug>": OPEN,
    "GET /check/<slug>": OPEN,
    "GET /odds/<slug>": OPEN,
    "GET /pass/<secret>": OPEN,
    "POST /pass/<secret>": (303, 303, 409, 409, 409, 303),
    "GET /ticket/<ticket>": (403, 403, 403, 403, 200, 200),
    "GET /owner/<key>": nobody(404),
    "POST /owner/<key>": nobody(404),
    "POST /owner/<key>/copy": nobody(404),
    "POST /owner/<key>/<code>": nobody(404),
    "POST /owner/<key>/<code>/<id:player>": nobody(404),
    f"GET {T}": public(),
    f"GET {T}/<any(sheet, people, screen):pane>": public(),
    f"GET {T}/events": public(),
    f"GET {T}/games": seated(200),
    f"GET {T}/rules/<slug>": OPEN,
    f"GET {T}/how/<slug>": public(),
    f"GET {T}/check/<slug>": OPEN,
    f"POST {T}/coaching": ((401, 303, 303, 303, 303, 401), {"game": "mafia", "coaching": "false"}),
    f"GET {T}/history": public(),
    f"GET {T}/history/<id:player>": public(),
    f"GET {T}/matches/<id:number>/share": public(404),
    f"GET {T}/evenings/<day>/share": public(404),
    f"GET {T}/pick": (401, 303, 303, 303, 200, 401),
    f"POST {T}/pick": (hosts(422), {"aside": "1"}),
    f"POST {T}/asks": ((303, 409, 409, 409, 409, 401), {"player": "4"}),
    f"POST {T}/asks/answer": (hosts(404), {"yes": "a-guess"}),
    f"GET {T}/history.<any(csv, json):kind>": public(),
    f"GET {T}/matches/<id:number>": public(),
    f"POST {T}/matches/<id:number>/delete": hosts(409),
    f"GET {T}/matches/<id:number>/adjust": (401, 422, 422, 422, 422, 401),
    f"POST {T}/matches/<id:number>/adjust": (401, 422, 422, 422, 422, 401),
    f"GET {T}/matches/<id:number>/entries/<id:entry>": (401, 422, 422, 422, 422, 401),
    f"POST {T}/matches/<id:number>/entries/<id:entry>": (401, 422, 422, 422, 422, 401),
    f"POST {T}/actions": ((401, 403, 303, 422, 303, 401), {"do": '{"type":"vote","target":null}'}),
    f"POST {T}/join": ((303, 303, 409, 409, 409, 401), {"name": "Zoe"}),
    f"POST {T}/setup": (seated(409), {"game": "farkle"}),
    f"POST {T}/matches/<id:number>/rematch": hosts(409),
    f"POST {T}/matches/<id:number>/take-back": hosts(409),
    f"POST {T}/matches/<id:number>/report": seated(422),
    f"POST {T}/matches/<id:number>/restore": hosts(303),
    f"GET {T}/matches/<id:number>/details": hosts(200),
    f"POST {T}/matches/<id:number>/details": hosts(303),
    f"POST {T}/watch": (seated(303), {"match": "1"}),
    f"POST {T}/drive": (hosts(409), {"end": ""}),
    f"GET {T}/drive/cards": public(404),
    f"GET {T}/drives/<id:number>": public(404),
    f"GET {T}/drives/<id:number>.csv": public(404),
    f"GET {T}/drives/<id:number>/rounds/<id:round_number>": public(404),
    f"GET {T}/results": hosts(200),
    f"POST {T}/results": (hosts(303), RESULT | {"date": "2020-01-01", "played": 2, "won": 1}),
    f"POST {T}/seasons": (hosts(409), {"name": "Spring"}),
    f"POST {T}/seasons/<id:number>/reopen": hosts(409),
    f"GET {T}/seasons/<id:number>/share": public(404),
    f"POST {T}/restore": hosts(303),
    f"POST {API}/restore": hosts(200),
    f"POST {API}/matches/<id:number>/restore": hosts(200),
    f"PATCH {API}/matches/<id:number>": (hosts(409), {"finished_at": "2020-01-01"}),
    f"POST {API}/results": (hosts(201), RESULT | {"players": [1, 2], "winners": [1]}),
    f"POST {API}/seasons": (hosts(409), {"name": "Spring"}),
    f"POST {API}/drive": (hosts(409), {"game": "beetle", "rounds": 2}),
    f"PATCH {API}/drive": hosts(409),
    f"POST {API}/drive/next": hosts(409),
    f"POST {API}/drive/end": hosts(409),
    f"POST {T}/settings": (hosts(303), {"hints": "true"}),
    f"POST {T}/delete": hosts(303),
    f"POST {T}/players": (hosts(303), {"names": "Zoe"}),
    f"POST {T}/players/ticked": (hosts(303), {"name": "Zoe"}),
    f"POST {T}/players/<id:player>": (hosts(303), {"seat": "1"}),
    f"POST {T}/players/<id:player>/pass": hosts(200),
    f"GET {T}/players/<id:player>/role": hosts(200),
    f"POST {T}/players/<id:player>/role": hosts(422),
    f"POST {T}/tickets/<ticket>": hosts(303),
    "POST /api/tables": nobody(201),
    "POST /api/passes/<secret>": (201, 201, 409, 409, 409, 201),
    "POST /api/tickets": (nobody(201), {"name": "Zoe"}),
    "GET /api/tickets/mine": (404, 200, 200, 200, 200, 200),
    "GET /api/check/<slug>": OPEN,
    "GET /api/odds/<slug>": OPEN,
    f"GET {API}": public(),
    f"PATCH {API}": hosts(200),
    f"DELETE {API}": hosts(200),
    f"GET {API}/events": public(),
    f"GET {API}/matches/<id:number>": public(),
    f"GET {API}/matches/<id:number>/events": public(),
    f"POST {API}/matches/<id:number>/actions": ((401, 403, 200, 422, 200, 401), VOTE),
    f"POST {T}/matches/<id:number>/undo": (401, 409, 409, 409, 409, 401),
    f"GET {API}/history": public(),
    f"GET {API}/standings": public(),
    f"POST {API}/matches/<id:number>/set-aside": hosts(422),
    f"POST {API}/matches/<id:number>/resume": hosts(200),
    f"POST {API}/join": ((201, 201, 409, 409, 409, 401), {"name": "Zoe"}),
    f"POST {API}/actions": ((401, 403, 200, 422, 200, 401), VOTE),
    f"POST {API}/matches": (seated(409), {"game": "farkle"}),
    f"DELETE {API}/matches/<id:number>": hosts(409),
    f"POST {API}/rematch": hosts(409),
    f"DELETE {API}/rematch": hosts(409),
    f"POST {API}/players": (hosts(201), {"players": ["Zoe"]}),
    f"PATCH {API}/players/<id:player>": (hosts(200), {"name": "Zoe"}),
    f"DELETE {API}/players/<id:player>": hosts(409),
    f"POST {API}/players/<id:player>/pass": hosts(201),
    f"POST {API}/tickets/<ticket>": hosts(201),
}


class DealInOrder:
    """The last seats get the Doctor, the Detective and the Mafia."""

    def shuffle(self, roles):
        roles.reverse()


def day_one(http):
    host, phones = mafia_table(http, 7, facilitator="app")
    host.act("advance")
    phones[7].act("choose", target=3)
    host.act("advance")
    phones[2].act("vouch", player=4)
    others = [Phone(http, host.code, Phone.host(http).token)]
    callers = [host.stranger(), host.joined_by("Watcher"), phones[2], phones[3], host, *others]
    values = {
        "<code>": host.code,
        "<secret>": ok(host.api("POST", "/players/4/pass"))["secret"],
        "<ticket>": ok(http.post("/api/tickets", json={"name": "Late"}))["ticket"],
        "<id:player>": "4",
        "<id:number>": "1",
        "<id:entry>": "1",
        "<id:round_number>": "1",
        "<day>": "2026-03-06",
        "<slug>": "farkle",
        "<key>": "a-guess",
        "/assets/<fingerprint>/<path:name>": "/assets/any/icon.svg",
        "<any(sheet, people, screen):pane>": "people",
        "<any(csv, json):kind>": "json",
    }
    return callers, values


def test_no_route_is_missing_from_the_table(app):
    rules = app.url_map.iter_rules()
    routes = {f"{verb} {rule}" for rule in rules for verb in rule.methods - {"HEAD", "OPTIONS"}}
    assert routes == set(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_who_may_do_what(route, app, http, monkeypatch):
    monkeypatch.setattr("companion.chance.SystemRandom", DealInOrder)
    with app.app_context():
        new_owner_key()
    expected, body = ROUTES[route] if len(ROUTES[route]) == 2 else (ROUTES[route], {})
    (method, rule), found = route.split(" ", 1), {}
    callers, values = day_one(http)
    for number, name in enumerate(CALLERS):
        phone, path = callers[number], rule
        for placeholder, value in values.items():
            path = path.replace(placeholder, value)
        details = {"json" if path.startswith("/api") else "data": body}
        details["params"] = {"hand": "1"} if "check" in path else {}
        if "/ticket/" in path and phone.token:  # found by cookie, as a scan would be
            home = ok(phone.request("GET", "/api/tickets/mine"))["code"]
            details["headers"] = {"Cookie": f"seat_{home}={phone.token}"}
        before = callers[0].view
        reply = phone.request(method, path, **details)
        found[name] = reply.status_code
        # Every caller is a Townsperson at most, so no other role may be attached to anyone.
        assert '"doctor"' not in reply.text.replace('"doctor":', "")
        assert "Each night, save one player" not in reply.text
        if method == "GET" or reply.is_error:
            assert callers[0].view == before
        else:
            callers, values = day_one(http)
    assert found == dict(zip(CALLERS, expected, strict=True))


def test_no_address_can_be_built_as_another(app):
    """`url_for` picks between an endpoint's rules by the values that each must be given."""
    needs = [
        (rule.endpoint, frozenset(rule.arguments - set(rule.defaults or ())))
        for rule in app.url_map.iter_rules()
    ]
    assert len(set(needs)) == len(needs)


@pytest.mark.parametrize(
    "action",
    [
        {"type": "undo"},
        {"type": "bank", "points": 900},
        {"type": "end"},
        {"type": "discard"},
        {"type": "amend", "entry": 1, "action": None},
        {"type": "enter", "player": 3},
        {"type": "enter", "player": 4, "points": 9950},
    ],
)
def test_someone_who_is_not_playing_cannot_write_on_the_sheet(host, action):
    ok(host.api("POST", "/matches", game="farkle", players=[1, 2]))
    before = host.act("bank", points=500)
    assert "players and the host" in refusal(
        host.joined_by("Zoe").api("POST", "/actions", **action), 403
    )
    assert host.match["step"] == before["step"]


def test_they_are_offered_only_the_way_in_and_then_write_like_any_player(host):
    host.start("farkle")
    host.act("bank", points=500)
    zoe = host.joined_by("Zoe")
    assert said(zoe.page(), "button[name=do], #pad") == "Join in"
    assert "/matches/1/entries/" not in zoe.page("/sheet").text + zoe.page("/matches/1").text
    assert zoe.page("/matches/1/adjust").status_code == 403
    zoe.act("enter", player=zoe.player)
    assert "Finish it now" in said(zoe.page(), "button[name=do]")
    assert zoe.act("bank", points=300)["scores"]["2"] == 300


def test_a_named_scorekeeper_need_not_be_playing(host):
    host.start("farkle")
    ok(host.api("PATCH", scorekeeper=(zoe := host.joined_by("Zoe")).player))
    assert zoe.act("bank", points=300)["scores"]["1"] == 300


def test_a_closed_table_shows_its_history_only_to_those_at_it(host):
    ben = host.joined_by("Ben")
    host.start("farkle", target=500)
    host.act("bank", points=500)
    share = next(a["href"] for a in parsed(host.page("/history")).select("a") if a.text == "Share")
    pages = ("history", "history/1", "history.csv", "history.json", "matches/1", "matches/1/share")
    paths = [share, *(f"/t/{host.code}/{page}" for page in pages)]
    paths += [f"/api/tables/{host.code}/{part}" for part in ("history", "standings")]

    def statuses(phone):
        return {phone.request("GET", path).status_code for path in paths}

    assert statuses(host.stranger()) == {200}
    ok(host.api("PATCH", closed=True))
    assert [statuses(phone) for phone in (host.stranger(), host.asking_for(1), ben, host)] == [
        {403},
        {403},
        {200},
        {200},
    ]
    offered = {link["href"] for link in parsed(host.stranger().page()).select("a")}
    assert not offered & set(paths)
