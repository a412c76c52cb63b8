"""A test's stand-in for someone at the table. It speaks HTTP, to an app or to a running server."""

import httpx

from tests.support.pages import said

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kai", "Lena"]


CROWD = [*NAMES, "Max", "Nia", "Omar", "Pia", "Quin", "Rosa", "Sam", "Tess", "Uma", "Vic", "Wes"]


def client_for(app):
    return httpx.Client(transport=httpx.WSGITransport(app), base_url="http://table.test")


class Phone:
    def __init__(self, http, code, token=None, player=None):
        self.http, self.code, self.token, self.player = http, code, token, player

    @classmethod
    def host(cls, http, players=NAMES[:3]):
        made = ok(http.post("/api/tables", json={"players": list(players)}))
        return cls(http, made["code"], made["token"])

    def stranger(self):
        return Phone(self.http, self.code)

    def joined_by(self, name):
        return self.stranger().sit(name)

    def asking_for(self, player):
        """A new phone that has asked for a seat."""
        reply = self.stranger().submit("/asks", player=player)
        return Phone(self.http, self.code, reply.cookies.get(f"seat_{self.code}"), player)

    def sit(self, name):
        seated = ok(self.api("POST", "/join", name=name))
        self.token, self.player = seated["token"], seated["player"]
        return self

    def request(self, method, path, headers=None, **details):
        self.http.cookies.clear()
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.http.request(method, path, headers=bearer | (headers or {}), **details)

    def api(self, method, path="", /, **body):
        return self.request(method, f"/api/tables/{self.code}{path}", json=body or None)

    def page(self, path="", **details):
        return self.request("GET", f"/t/{self.code}{path}", **details)

    def submit(self, path, /, **form):
        return self.request("POST", f"/t/{self.code}{path}", data=form)

    def start(self, game, **options):
        return ok(self.api("POST", "/matches", game=game, options=options))["match"]

    def attempt(self, kind, /, **fields):
        return self.api("POST", "/actions", type=kind, **fields)

    def act(self, kind, /, **fields):
        return ok(self.attempt(kind, **fields))["match"]

    def start_with(self, players, game, **options):
        return ok(self.api("POST", "/matches", game=game, players=players, options=options))[
            "match"
        ]

    def act_in(self, number, kind, /, **fields):
        return ok(self.api("POST", f"/matches/{number}/actions", type=kind, **fields))["match"]

    def start_drive(self, game, rounds, **more):
        return ok(self.api("POST", "/drive", game=game, rounds=rounds, **more))["drive"]

    def take_pass(self, secret):
        seated = ok(self.request("POST", f"/api/passes/{secret}"))
        return Phone(self.http, seated["code"], seated["token"], seated["player"])

    @property
    def view(self):
        return ok(self.api("GET"))

    @property
    def match(self):
        return self.view["match"]

    @property
    def playing(self):
        [match] = self.view["matches"]
        return match["players"]

    @property
    def drive(self):
        return self.view["drive"]

    @property
    def notice(self):
        return said(self.page(), "#notice")

    @property
    def state(self):
        return self.match["state"]

    @property
    def history(self):
        return ok(self.api("GET", "/history"))["matches"]


def mafia_table(http, players=7, *, names=NAMES, **options):
    """The host, and every player's phone by id. With the app facilitating, the host is player 1."""
    host = Phone.host(http, [])
    first = host.sit(names[0]) if options.get("facilitator") == "app" else host.joined_by(names[0])
    phones = [first, *(host.joined_by(name) for name in names[1:players])]
    host.start("mafia", **options)
    return host, {phone.player: phone for phone in phones}


def ok(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json()


def refusal(response, status):
    """The sentence of a refusal, which must have this status."""
    assert response.status_code == status, f"{response.status_code} {response.text}"
    return response.json()["error"]["message"]
