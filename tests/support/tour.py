"""Every screen of the app, set up through the API, for tests to check and a script to picture."""

import json
from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from companion.games import CATALOGUE
from tests.support.browser import become, tap_cards, tap_keys
from tests.support.phone import CROWD, NAMES, Phone, mafia_table, ok
from tests.support.town import MORE_ROLES
from tests.support.words import as_on

AWKWARD_NAMES = [
    f"{number:02} {name}"[:40]
    for number in range(1, 21)
    for name in (
        "WMaximiliana-Wolfeschlegelsteinhausenberger",
        "عبد الرحمن بن عبد العزيز بن محمد الهاشمي",
    )
]


def forgetful(page):
    """Each scene starts with no tab remembered, and nothing tapped."""
    page.add_init_script("""
      localStorage.clear();
      for (const key of Object.keys(sessionStorage)) {
        if (key.startsWith("tapped")) sessionStorage.removeItem(key);
      }
    """)
    return page


class Scene(NamedTuple):
    name: str
    path: str
    phone: Phone | None = None
    prepare: Callable | None = None

    def show(self, page, site):
        """On a page made by `forgetful`."""
        become(page, site, self.phone)
        page.goto(site + self.path)
        if self.prepare:
            self.prepare(page)


def scenes(server, *, crowded=False):
    """Each scene must be shown before the next is asked for, since play goes on between them."""
    for part in PARTS.values():
        yield from part(server, crowded)


def _at(phone, name, path="", prepare=None):
    return Scene(name, f"/t/{phone.code}{path}", phone, prepare)


def _table(server, crowded, game, players, **options):
    most = CATALOGUE[game].about.most or (10 if options.get("variant") == "strict" else 40)
    host = Phone.host(server.http, AWKWARD_NAMES[:most] if crowded else NAMES[:players])
    host.start(game, **options)
    return host


def _tab(number, *then):
    def prepare(page):
        page.locator(f"#tab-{number}").check()
        for step in then:
            step(page)

    return prepare


def _open(selector):
    def prepare(page):
        page.locator(selector).evaluate_all("all => all.forEach((each) => (each.open = true))")
        page.locator(selector).first.evaluate("each => each.scrollIntoView()")

    return prepare


_unfold = _open("details:not(#menu, #menu *)")


def _pressing(key, leads_to):
    def prepare(page):
        page.get_by_role("button", name=as_on(page, key)).click()
        page.get_by_text(as_on(page, leads_to)).wait_for()

    return prepare


def _refused(page):
    page.get_by_text(as_on(page, "Type a total")).last.click()
    page.get_by_label(as_on(page, "The turn’s total")).fill("510")
    page.get_by_role("button", name=as_on(page, "Bank")).click()
    page.get_by_text(
        as_on(page, "{points:,} cannot be right: scores are multiples of {step}.")
    ).wait_for()


def _hold(page):
    page.locator("[data-peek]").dispatch_event("pointerdown")


def _tables(server, crowded):
    host = Phone.host(server.http, AWKWARD_NAMES[:39] if crowded else NAMES[:6])
    yield _at(host, "no-game")
    host.submit("/setup", game="farkle", first="", away=4)
    yield _at(host, "lobby")
    yield _at(host, "lobby-rules", prepare=_open("#house-rules"))
    yield _at(host, "lobby-invite", prepare=_open("#invite"))
    host.submit("/setup", game="mafia")
    guest = host.joined_by(AWKWARD_NAMES[1] if crowded else "Ben")
    yield Scene("home", "/", host)
    yield _at(host, "lobby-mafia")
    yield Scene("scoreboard", "/scoreboard", host)
    yield _at(host, "lobby-unfolded", prepare=_unfold)
    yield _at(guest, "lobby-guest")
    yield _at(host.stranger(), "join")
    yield _at(host, "lobby-shared", "/screen")
    yield _at(host, "people", "/people", _unfold)
    yield _at(host, "shelf", "/games")

    def paste_columns(page):
        page.get_by_label(as_on(page, "Names of people, with commas between")).fill(
            f"Zoe\tBerg\nYan\t{AWKWARD_NAMES[0]}\nXan"
        )
        page.locator("[name=do][value=add]:visible").click()
        page.get_by_text(as_on(page, "Add those ticked")).wait_for()

    yield _at(host, "tick-names", prepare=paste_columns)
    yield Scene("find", "/join?code=222222")
    yield Scene("problem", "/t/222222")
    yield Scene("owner", f"{server.owner_path}?table={host.code}", prepare=_unfold)

    def show_pass(page):
        _unfold(page)
        page.get_by_role("button", name=as_on(page, "Show a pass to this seat")).first.click()
        page.get_by_role("link", name=as_on(page, "Done")).wait_for()

    def show_own_code(page):
        page.get_by_label(as_on(page, "Your name")).fill(AWKWARD_NAMES[0] if crowded else "Zoe")
        page.get_by_role("button", name=as_on(page, "Show my code")).click()
        page.get_by_role("img", name=as_on(page, "Your QR code")).wait_for()

    yield _at(host, "pass", "/people", show_pass)
    yield Scene("take-seat", "/pass/" + ok(host.api("POST", "/players/1/pass"))["secret"])
    yield Scene("my-name", "/me")
    yield Scene("my-code", "/me", prepare=show_own_code)
    host.start("mafia", deal="by-hand")
    ticket = ok(server.http.post("/api/tickets", json={"name": "Zoe"}))["ticket"]
    yield Scene("admit", f"/ticket/{ticket}", host)
    yield _at(host, "mafia-by-hand")
    yield _at(guest, "mafia-no-role-yet")
    host.act("assign", player=1)
    yield Scene("admit-after-roles", f"/ticket/{ticket}", host)
    yield _at(host, "correct-a-role", "/players/1/role")


def _dice_games(server, crowded):
    host = _table(server, crowded, "farkle", 8)
    ok(host.api("PATCH", hints=True))
    for points in (5250, 5150, 7300, 4400, 3700, 0, 5100, 5550, 600):
        host.act("bank", points=points) if points else host.act("farkle")
    host.act("keep", dice=[1])

    def keep(page):
        tap_keys(page, 4, 4, 4, 5)
        page.get_by_role("button", name=as_on(page, "Roll %(count)s more")).filter(
            has_text="1"
        ).wait_for()

    ben = host.joined_by(host.view["players"][1]["name"])
    yield _at(ben, "farkle", prepare=keep)
    yield _at(host, "farkle-total", prepare=lambda page: page.locator("[for=tab-2]").click())
    yield _at(host, "refused", prepare=_refused)
    yield _at(host, "menu", prepare=_open("#menu"))
    yield _at(host, "menu-stop", prepare=_open("#menu, #stopping"))
    yield _at(host, "sheet", "/sheet")
    yield _at(host, "check-at-the-table", "/check/farkle?hand=115")
    yield _at(host.joined_by("Zoe"), "latecomer")
    yield _at(host, "farkle-shared", "/screen")
    yield _at(host.stranger(), "farkle-stranger")
    host.act("roll", dice=[1, 1, 5, 5, 2])
    yield _at(host, "farkle-choose")
    yield _at(host, "correct", "/matches/1/entries/1")
    yield _at(host, "entered-twice", "/matches/1/entries/2", _pressing("Strike it out", "Rewind"))
    host.act("amend", entry=4, action={"type": "bank", "points": 4450})
    yield _at(ben, "corrected")
    yield _at(host, "fix", "/matches/1/adjust", _unfold)
    host.act("bank")
    host.act("bank", points=2850)
    yield _at(host, "winner")
    yield _at(host, "winner-shared", "/screen")
    yield _at(host, "review", "/matches/1", _unfold)
    yield _at(host, "history", "/history")
    ok(host.api("POST", "/rematch"))
    yield _at(host, "rematch")

    host = _table(server, crowded, "beetle", 4)
    for die in "111122423343335343535643":
        host.act("roll", die=int(die))
    yield _at(host, "beetle")
    yield _at(host, "beetle-shared", "/screen")
    host = _table(server, crowded, "beetle", 3, roll_again=True)
    for die in "1233333344556":
        host.act("roll", die=int(die))
    yield _at(host, "beetle-won")
    yield _at(host, "beetle-review", "/matches/1")

    host = _table(server, crowded, "ship-captain-crew", 4, keep_one_cargo=True)
    host.act("score", cargo=8)
    host.act("roll", dice=[6, 5, 1, 1, 2])
    yield _at(host, "ship", prepare=_tab(2, lambda page: tap_keys(page, 4)))
    host.act("roll", dice=[4, 6, 1])
    yield _at(host, "ship-cargo")

    host = _table(server, crowded, "poker-dice", 4)
    for hand in ("44622", "44331"):
        host.act("hand", dice=hand)
    host.act("roll", dice="55126")
    host.act("hold", dice="55")
    yield _at(host, "poker-dice")
    host = _table(server, False, "poker-dice", 3)
    for hand in ("44622", "44622", "12346", "33312", "66521"):
        host.act("hand", dice=hand)
    yield _at(host, "roll-off-won")


def _card_games(server, crowded):
    host = _table(server, crowded, "spoons", 5, word="SPOONFULNESS" if crowded else "SPOON")
    for player in "4444412222" if not crowded else "4" * 12 + "12":
        host.act("miss", player=int(player))
    yield _at(host, "spoons")
    yield _at(host, "spoons-shared", "/screen")

    host = _table(server, crowded, "tonk", 4, scoring="chips")
    host.act("round", ending="knock", player=1, hands={1: 7, 2: 6, 3: 16, 4: 30})
    yield _at(host, "tonk")
    yield _at(host, "tonk-correct", "/matches/1/entries/1")
    yield _at(host, "tonk-hands", prepare=_tab(2))
    cards = _tab(
        2,
        lambda page: page.get_by_label(as_on(page, "Tap cards")).check(),
        lambda page: tap_keys(page, *"KQ7A9"),
    )
    yield _at(host, "tonk-cards", prepare=cards)

    host = _table(server, crowded, "tonk", 4, scoring="chips", double_tonk=True, caught="double")
    yield _at(host, "tonk-how-it-ended")

    host = _table(server, crowded, "pusoy-dos", 4, scoring="cards-left", rounds=3)
    yield _at(host, "pusoy-dos-opening")
    host.act("play", cards="3C 4C 5S 6H 7D")

    def no_combination(page):
        tap_cards(page, "8C", "8S", "9C", "JC", "KC")
        page.get_by_text(
            as_on(page, "These cards make no pair, triple, two pair or five-card hand.")
        ).wait_for()

    yield _at(host, "pusoy-dos", prepare=_tab(2))
    yield _at(host, "pusoy-dos-refused", prepare=_tab(2, no_combination))

    host = _table(server, crowded, "i-doubt-it", 5, variant="strict")
    yield _at(host, "i-doubt-it-opening")
    host.act("play", count=1)
    yield _at(host, "i-doubt-it", prepare=_tab(2))
    yield _at(host, "i-doubt-it-doubt", prepare=_tab(3))
    host = _table(server, crowded, "i-doubt-it", 5, variant="loose")
    host.act("play", count=2)
    host.act("doubt", player=2, lied=True)
    yield _at(host, "i-doubt-it-loose", prepare=_tab(2))
    host.act("play", count=host.match["scores"]["2"], rank="Q")
    yield _at(host, "i-doubt-it-last-play", prepare=_tab(2))

    host = Phone.host(server.http, AWKWARD_NAMES[:4] if crowded else NAMES[:4])
    host.submit("/setup", game="speed")
    host.submit("/setup", game="speed", picking=1, plays=[1, 2, 3])
    yield _at(host, "lobby-too-many")
    host.submit("/setup", game="pusoy-dos")
    yield _at(host, "lobby-pusoy-dos")
    host = _table(server, crowded, "speed", 2, wins=3)
    host.act("win", player=2)
    yield _at(host, "speed")
    yield _at(host, "speed-check", prepare=_tab(2))


def _group(server, crowded):
    host = _table(server, crowded, "scoresheet", 4, title="Hearts", wins="lowest", target=100)
    ok(host.api("PATCH", name=AWKWARD_NAMES[0] if crowded else "Thursday crew"))
    players = host.playing
    for hand in ((13, 9, 2, 2), (4, 13, 0, 9), (0, 6, 2, 18)):
        host.act("round", scores=dict(zip(players, cycle(hand))))

    def type_two(page):
        tap_keys(page, 1, 3, "next", 5)

    yield _at(host, "scoresheet", prepare=type_two)
    yield _at(host, "scoresheet-winners", prepare=_tab(2))
    yield _at(host, "scoresheet-correct", "/matches/1/entries/1")
    host.act("end")
    for winner in (1, 3, 3):
        ok(host.api("POST", "/matches", game="farkle", first=winner, options={"target": 1000}))
        host.act("bank", points=1000 * winner)
    host.start("mafia")
    mafia = [int(seat) for seat, role in host.state["roles"].items() if role == "mafia"]
    host.act("advance")
    for player in mafia:
        host.act("advance")
        host.act("eliminate", target=player)
        host.act("advance")
    yield _at(host, "standings", "/history")
    yield _at(host, "standings-by-game", "/history?game=farkle", _unfold)
    yield _at(host, "person", "/history/3")
    yield _at(host, "share", "/matches/1/share")
    yield _at(
        host,
        "share-evening",
        "/history",
        lambda page: page.get_by_text(as_on(page, "Share")).first.click(),
    )
    host.start("beetle")
    yield _at(host, "switch", "/pick?game=spoons")
    ok(host.api("POST", "/matches/6/set-aside"))
    yield Scene("home-group", "/", host)
    host.submit("/setup", game="speed")
    yield _at(host, "lobby-next-up")
    yield _at(host, "between-matches-shared", "/screen")
    host.submit("/setup", game="scoresheet")
    yield _at(host, "lobby-scoresheet")
    for person in host.view["players"]:
        host.joined_by(person["name"])
    yield _at(host.stranger(), "returning")
    asker = host.asking_for(2)
    yield _at(asker, "asking")
    yield _at(host, "asked")
    yield _at(host, "seat", "/people", _open("#person-2, #merge-2"))


def _room(server, crowded):
    names = AWKWARD_NAMES if crowded else NAMES[:11]
    host = Phone.host(server.http, names)
    ok(host.api("PATCH", name=names[0] if crowded else "Thursday crew"))
    ana, eli, ivo = (host.joined_by(names[seat]) for seat in (0, 4, 8))
    host.submit("/setup", game="tonk")
    yield _at(host, "pick-four")
    host.start_with([1, 2, 3, 4], "tonk")
    for winner in (1, 2, 1):
        ana.act("win", player=winner)
    yield _at(eli, "free-watching")
    yield _at(eli, "free-shelf", "/games")
    eli.submit("/pick", game="farkle")
    yield _at(eli, "own-lobby")
    eli.start_with([5, 6, 7, 8], "farkle")
    for points in (5150, 7300, 5850, 5550):
        eli.act("bank", points=points)
    yield _at(ivo, "room")
    yield _at(host, "host-of-two")
    yield _at(host, "room-shared", "/screen")
    yield _at(host.stranger(), "room-stranger")
    yield _at(ana, "start-while-playing", "/games")
    if crowded:
        host.start_with(list(range(10, 30)), "beetle")
        host.start_with(list(range(30, 41)), "mafia")
        yield _at(ivo, "room-of-four")
        yield _at(host, "host-of-four")
        yield _at(host, "room-of-four-shared", "/screen")


def _drive(server, crowded):
    names = [*AWKWARD_NAMES, *(f"Guest {n}" for n in range(159))] if crowded else CROWD
    host = Phone.host(server.http, names)
    ana = host.joined_by(names[0])
    host.submit("/pick", drive="beetle")
    yield _at(host, "drive-set-up")
    yield _at(host, "drive-set-up-unfolded", prepare=_unfold)
    yield _at(ana, "drive-lobby-guest")
    host.start_drive("beetle", 8, movement="ladder")

    def report(tables):
        for table in tables:
            scores = {player: player * 7 % 13 for player in table["players"]}
            host.act_in(table["match"], "report", scores=scores)

    report(host.drive["tables"])
    ok(host.api("POST", "/drive/next"))
    yield _at(ana, "drive-go-to")
    ana.submit(f"/matches/{ana.match['number']}/report")
    yield _at(ana, "drive-report", prepare=lambda page: tap_keys(page, 9, 13))
    *others, own = sorted(host.drive["tables"], key=lambda table: 1 in table["players"])
    report([own, *others[1:]])
    yield _at(ana, "drive-table-in")
    yield _at(host.joined_by("Zoe"), "drive-latecomer")
    yield _at(host, "drive-host")
    yield _at(host, "drive-host-unfolded", prepare=_unfold)
    yield _at(host, "drive-shared", "/screen")
    yield _at(host.stranger(), "drive-stranger")
    yield _at(host, "drive-seating", "/drives/1/rounds/2")
    yield _at(host, "drive-cards", "/drive/cards")
    yield _at(host, "drive-record", "/drives/1", _open("#round-1"))
    report(others[:1])
    ok(host.api("POST", "/drive/end"))
    yield _at(host, "drive-over")
    yield _at(host, "drive-over-shared", "/screen")
    yield _at(host, "drive-share", "/matches/1/share")
    host.start_drive("tonk", 3, players=list(range(1, 9)))
    host.submit(f"/matches/{host.drive['tables'][0]['match']}/report")
    yield _at(host, "drive-report-numbers", prepare=lambda page: tap_keys(page, 2, "next", 1))
    ana.act("win", player=1)
    yield _at(ana, "drive-refereed")


def _book(server, crowded):
    host = Phone.host(server.http, AWKWARD_NAMES if crowded else NAMES[:4])
    players = [person["id"] for person in host.view["players"]]
    host.submit("/pick", game="scoresheet", title="Spades")
    yield _at(host, "which-way-wins")
    host.submit("/setup", game="scoresheet", first="", rule="wins=highest", draw=2)
    yield _at(host, "lobby-teams")
    host.start("scoresheet", title="Spades", target=500, teams=[players[::2], players[1::2]])
    for scores in ((81, 62), (110, -50), ("100+21", "82.5")):
        host.act("round", scores=dict(enumerate(scores, 1)))
    yield _at(host, "teams", prepare=lambda page: tap_keys(page, 7, 0, "+", 2))
    yield _at(host, "teams-sheet", "/sheet")
    yield _at(host, "teams-shared", "/screen")
    yield _at(host, "sheet-details", "/matches/1/details")
    host.act("round", scores={1: 188, 2: "405.5"})
    yield _at(host, "tie")
    host.act("win", players=[2])
    yield _at(host, "teams-win")
    yield _at(host, "teams-review", "/matches/1")
    host.start("scoresheet", title="W" * 80 if crowded else "Hanabi", teams=[players])
    yield _at(host, "together", prepare=_tab(2))
    host.act("win", players=[])
    yield _at(host, "lost-together")
    yield _at(host, "add-result", "/results")
    result = {"title": "Farkle", "finished_at": "2024-03-14", "players": [1, 2], "winners": [2]}
    ok(host.api("POST", "/results", **result))
    ok(host.api("DELETE", "/matches/2"))
    yield _at(host, "deleted", "/history?deleted=2", _open("#end-season"))
    ok(host.api("POST", "/seasons", name=AWKWARD_NAMES[0] if crowded else "Spring"))
    yield _at(host, "season", "/history?when=1")
    yield _at(host, "season-share", "/seasons/1/share")
    yield _at(host, "new-season", "/history", _unfold)
    ok(host.api("DELETE"))
    yield Scene("home-deleted", "/", host)


def _mafia(server, crowded):
    size, names = (40, AWKWARD_NAMES) if crowded else (7, NAMES)
    host, phones = mafia_table(
        server.http, size, names=names, facilitator="app", discussion_seconds=120
    )
    holder = {phone.state["role"]: phone for phone in phones.values()}
    yield _at(phones[2], "mafia-covered")
    yield _at(holder["detective"], "mafia-role", prepare=_hold)
    yield _at(holder["mafia"], "mafia-partners", prepare=_hold)
    host.act("advance")
    yield _at(
        phones[2], "mafia-night", prepare=lambda page: page.get_by_role("radio").nth(2).check()
    )
    holder["mafia"].act("choose", target=holder["townsperson"].player)
    host.act("advance")
    yield _at(holder["doctor"], "mafia-day")
    yield _at(host, "mafia-host", prepare=_unfold)
    yield _at(host, "mafia-shared", "/screen")
    yield _at(phones[2], "mafia-vouch", "/people", _unfold)
    host.act("show-of-hands", target=holder["doctor"].player)
    yield _at(holder["doctor"], "mafia-out")
    yield _at(holder["detective"], "mafia-second-night")
    yield _at(holder["detective"], "mafia-night-peek", prepare=_hold)
    host.act("end")
    yield _at(host, "mafia-over")
    yield _at(host, "mafia-review", "/matches/1")

    host = _table(server, crowded, "mafia", 7)
    holder = {role: int(player) for player, role in host.state["roles"].items()}
    yield _at(host, "facilitator-deal")
    yield _at(host, "facilitator-roles", prepare=_hold)
    host.act("lend", player=1)
    yield _at(host, "mafia-passed-phone")
    host.act("ready")
    yield _at(host, "mafia-passing")
    yield _at(host, "mafia-someone-else", prepare=_unfold)
    host.act("lend", player=None)
    host.act("advance")
    host.act("choose", role="mafia", target=holder["townsperson"])
    host.act("choose", role="detective", target=holder["mafia"])
    yield _at(host, "facilitator-answer")
    host.act("answer-shown")
    yield _at(host, "facilitator-night")
    host.act("advance")
    yield _at(host, "facilitator-day")
    host.stranger().take_pass(
        ok(host.api("POST", f"/players/{holder['doctor']}/pass"))["secret"]
    ).act("vote", target=None)
    yield _at(host, "facilitator-undo", prepare=_open("#voice details"))
    host.act("eliminate", target=holder["doctor"])
    yield _at(host, "facilitator-verdict")

    host = Phone.host(server.http, names[:size]).sit(names[0])
    host.start("mafia", facilitator="app")
    host.act("advance")
    host.act("choose", target=3)
    yield _at(host, "mafia-host-passes-on")
    host.act("cover")
    yield _at(host, "mafia-covered-at-night")
    host.act("lend", player=3)
    yield _at(host, "mafia-out-of-turn")

    host = Phone.host(server.http, names[:4])
    host.start("mafia")
    host.act("leave", player=1)
    yield _at(host, "mafia-too-few")


def _more_mafia(server, crowded):
    names = AWKWARD_NAMES[:39] if crowded else NAMES
    host = Phone.host(server.http, names if crowded else names[:8])
    for name in names[:6]:
        host.joined_by(name)
    own = {"name": "W" * 24, "description": "Word " * 40} if crowded else {"name": "Witch"}
    own = {"description": "Once, may strike or spare anyone", "wakes": True} | own
    host.submit("/setup", game="mafia")
    yield _at(host, "set-up")
    host.submit("/setup", game="mafia", first="", deal="scan", own_roles=json.dumps([own]))
    yield _at(host, "set-up-scan")
    yield _at(host, "set-up-roles", prepare=_open("#more-roles, #new-row"))

    host = Phone.host(server.http, [])
    host.start("mafia", deal="scan", headcount=8)
    for name in names[:5]:
        host.submit(f"/players/{host.joined_by(name).player}/role")
    guest = host.joined_by(names[5])
    yield _at(host, "scanning")
    yield _at(guest, "own-code")
    yield _at(host, "scanning-shared", "/screen")
    host, phones = mafia_table(server.http, 7, names=names, deal="cards", jester=True)
    yield _at(host, "real-cards")
    yield _at(phones[1], "real-card")

    rules = dict.fromkeys(MORE_ROLES, True) | {"mafia": 2}
    host, phones = mafia_table(server.http, 12, names=names, facilitator="app", **rules)
    host.act("advance")
    yield _at(phones[2], "every-role-night")

    host, phones = mafia_table(server.http, 12, names=names, own_roles=[own], **rules)
    holder = {phone.state["role"]: phone for phone in phones.values()}
    yield _at(host, "every-role-deal")
    yield _at(host, "every-role", prepare=_hold)
    yield _at(holder[own["name"]], "own-role", prepare=_hold)
    host.act("advance")
    for role in ("mason", "escort", "mafia", "vigilante", "detective", "doctor"):
        host.act("choose", role=role, target=holder["miller"].player if role == "doctor" else None)
    yield _at(host, "script")
    host.act("choose", role="bodyguard", target=None)
    yield _at(host, "own-call")
    host.act("advance")
    host.act("timer", seconds=120, paused=True)
    yield _at(host, "tie-and-timer", prepare=_unfold)
    host.act("eliminate", target=holder["jester"].player)
    yield _at(host, "jester-wins")


def _reference(server, crowded):
    yield Scene("contents", "/rules")
    yield Scene("check-pusoy-dos", "/check/pusoy-dos?hand=2♣ 2♠&against=A♦ A♥")
    yield Scene("check-farkle", "/check/farkle?hand=115223")
    yield Scene("check-poker-dice", "/check/poker-dice?hand=12345&against=11234")
    yield Scene("check-tonk", "/check/tonk?hand=7h ks 2c&against=4h 5h 6h")
    yield Scene("check-knock", "/check/tonk?hand=7h 3c&against=4h 5s&compare=true")
    yield Scene("check-speed", "/check/speed?hand=A 7 JK&against=K 3&jokers=true")
    yield Scene("odds", "/odds/farkle?dice=3&points=350")
    table = Phone.host(server.http, AWKWARD_NAMES if crowded else NAMES[:4])
    for slug in CATALOGUE:
        table.submit("/setup", game=slug)
        yield _at(table, f"how-{slug}", f"/how/{slug}")
        yield _at(table, f"rules-{slug}", f"/rules/{slug}")


PARTS = {
    "tables": _tables,
    "dice": _dice_games,
    "cards": _card_games,
    "group": _group,
    "room": _room,
    "drive": _drive,
    "book": _book,
    "mafia": _mafia,
    "more mafia": _more_mafia,
    "reference": _reference,
}
