"""Every control that commits something, with a table at which it can be tapped."""

from typing import NamedTuple

from tests.support.phone import NAMES, Phone, mafia_table, ok


class Control(NamedTuple):
    """`given` makes the table and returns the phone. `first` are clicked to make the tap valid."""

    given: object
    selector: str
    first: tuple = ()
    typed: dict = {}
    path: str = ""


def playing(game, *entries, players=3, **options):
    def given(http):
        host = Phone.host(http, NAMES[:players])
        host.start(game, **options)
        for kind, fields in entries:
            host.act(kind, **fields)
        return host

    return given


def then(given, more):
    def both(http):
        phone = given(http)
        other = more(phone)
        return other if isinstance(other, Phone) else phone

    return both


def lobby(game, players=4):
    return then(
        lambda http: Phone.host(http, NAMES[:players]),
        lambda host: host.submit("/setup", game=game),
    )


def do(kind, nth=0):
    return f"""[name=do][value^='{{"type":"{kind}"']:not([tabindex]):visible >> nth={nth}"""


def keys(*values):
    return tuple(f"[name=key][value='{value}']:visible" for value in values)


def facilitating(*entries, **options):
    return playing("mafia", *entries, players=5, **options)


def in_the_town(*phases, seat=2, **options):
    def given(http):
        host, phones = mafia_table(http, 4, facilitator="app", **options)
        for _ in phases:
            host.act("advance")
        return phones[seat]

    return given


def a_vote_that_ties(http):
    host, phones = mafia_table(http, 4, facilitator="app", first_phase="day")
    host.act("advance")
    for voter, target in {1: 3, 3: 1, 4: 3}.items():
        phones[voter].act("vote", target=target)
    return phones[2]


def look_into_someone(host):
    suspect = next(seat for seat, role in host.state["roles"].items() if role != "detective")
    host.act("choose", role="detective", target=suspect)


def ask_for_bens_seat(host):
    host.stranger().submit("/asks", player=2)


def driving(*, reported=False):
    def given(http):
        host = Phone.host(http, NAMES[:4])
        for table in host.start_drive("beetle", 2, size=2)["tables"] * reported:
            host.act_in(table["match"], "report", scores=dict.fromkeys(table["players"], 5))
        return host

    return given


def two_matches(http):
    host = Phone.host(http, NAMES[:5])
    host.start_with([1, 2], "farkle")
    host.start_with([3, 4], "speed")
    return host


def open_anas_report(host):
    ana = host.joined_by("Ana")
    ana.submit(f"/matches/{ana.match['number']}/report")
    return ana


BEGIN, NO_VICTIM = ("advance", {}), ("choose", {"role": "mafia", "target": None})
WON = playing("farkle", ("bank", {"points": 10_000}))
FARKLE, BANKED = playing("farkle"), playing("farkle", ("bank", {"points": 500}))
ROLLED = playing("farkle", ("roll", {"dice": "152344"}))
A_CLAIM = playing("i-doubt-it", ("play", {"count": 1}))
LAST_CARD = ("count", {"player": 1, "cards": 1})
CARGO = playing("ship-captain-crew", ("roll", {"dice": "65423"}), keep_one_cargo=True)
POKER_ROLL = playing("poker-dice", ("roll", {"dice": "44123"}))
DAY = facilitating(BEGIN, first_phase="day")
NO_SUSPECT = ("choose", {"role": "detective", "target": None})
WITH_A_WITCH = facilitating(BEGIN, own_roles=[{"name": "Witch"}])
TWO_TICKS = ("[name='players.1'][value=true]", "[name='players.2'][value=true]")
STOPPING, EACH = ("#menu > summary", "#stopping > summary"), ("#tab-2",)
LEADERS = (*EACH, "[id^=leaders] summary")
HOSTING, SEAT_2 = ("#hosting > summary",), ("#person-2 > summary",)
PEOPLE = then(lobby("farkle"), lambda host: host.joined_by("Ben").player)
LENT = facilitating(("lend", {"player": 1}))

CONTROLS = {
    "shelf": Control(WON, "#shelf [name=game][value=beetle]", path="/games"),
    "lobby: add names": Control(lobby("farkle"), "[value=add]", typed={"#names": "Zoe"}),
    "lobby: away": Control(lobby("farkle"), "#away-2"),
    "lobby: a wrong name": Control(lobby("farkle"), "[name=unlist] >> nth=0"),
    "lobby: who plays": Control(lobby("speed"), "[name=plays] >> nth=0"),
    "ask for a seat": Control(
        then(PEOPLE, Phone.stranger), "#returning button", ("#returning summary",)
    ),
    "let in": Control(then(PEOPLE, ask_for_bens_seat), "[name=yes]"),
    "set aside": Control(BANKED, "[name=aside]", STOPPING),
    "resume": Control(
        then(BANKED, lambda h: h.api("POST", "/matches/1/set-aside")), "[name=resume]"
    ),
    "people: colour": Control(PEOPLE, "#person-2 [value=sky]", SEAT_2, path="/people"),
    "people: away": Control(PEOPLE, "#person-2 [name=away]", SEAT_2, path="/people"),
    "scoresheet: a round": Control(
        playing("scoresheet", players=2),
        do("round"),
        typed={"[name='scores.1']": "3", "[name='scores.2']": "-4"},
    ),
    "scoresheet: winners": Control(playing("scoresheet"), do("win"), (*EACH, "[name='players.1']")),
    "scoresheet: break a tie": Control(
        playing("scoresheet", ("round", {"scores": {1: 4, 2: 4}}), players=2, rounds=1), do("win")
    ),
    "lobby: draw teams": Control(
        lobby("scoresheet"), "[name=draw] >> nth=0", ("#teams > summary",)
    ),
    "room: watch": Control(
        then(two_matches, lambda host: host.joined_by("Eli")), "#room button >> nth=0"
    ),
    "room: the other match": Control(two_matches, "#also-on button >> nth=1"),
    "drive: seat round 1": Control(
        then(lobby("beetle"), lambda host: host.submit("/pick", drive="beetle")), "[value=start]"
    ),
    "drive: open a table": Control(driving(), "#tables button >> nth=0"),
    "drive: report": Control(then(driving(), open_anas_report), do("report"), keys(3, 4)),
    "drive: next round": Control(driving(reported=True), "#next-round button"),
    "drive: a leaver": Control(driving(), "[name=leaves] >> nth=0", ("#in-the-drive > summary",)),
    "lobby: a switch": Control(
        lobby("farkle"), "[name=final_round]:visible", ("#house-rules summary",)
    ),
    "lobby: preset": Control(lobby("farkle"), "[value=boxed]", ("#house-rules summary",)),
    "lobby: facilitator": Control(lobby("mafia"), "#who-runs button >> nth=1"),
    "lobby: a role": Control(lobby("mafia"), "[value='jester=True']", ("#more-roles > summary",)),
    "lobby: a stepper": Control(lobby("farkle"), "[name=rule] >> nth=0", ("#house-rules summary",)),
    "lobby: start": Control(lobby("farkle"), "[value=start]"),
    "lobby: deal": Control(lobby("mafia"), "[value=start]"),
    "join: a listed name": Control(then(lobby("farkle"), Phone.stranger), "[name=claim] >> nth=0"),
    "join: a new name": Control(
        then(FARKLE, Phone.stranger), "#name + button", typed={"#name": "Zoe"}
    ),
    "people: move": Control(PEOPLE, "#person-2 [name=seat] >> nth=1", SEAT_2, path="/people"),
    "people: rename": Control(
        PEOPLE, "#person-2 [name=rename]", SEAT_2, {"[name='name.2']": "Bo"}, "/people"
    ),
    "people: make host": Control(PEOPLE, "#person-2 [name=host]", SEAT_2, path="/people"),
    "people: free": Control(PEOPLE, "#person-2 [name=free]", SEAT_2, path="/people"),
    "people: remove": Control(PEOPLE, "#person-2 [name=unlist]", SEAT_2, path="/people"),
    "people: pass": Control(PEOPLE, "#person-2 [action$=pass] button", SEAT_2, path="/people"),
    "people: add": Control(PEOPLE, "#newcomers button", typed={"textarea": "Zoe"}, path="/people"),
    "people: close": Control(PEOPLE, "[name=closed]:visible", path="/people"),
    "undo": Control(then(BANKED, lambda host: host.act("farkle")), do("undo")),
    "redo": Control(playing("farkle", *[("farkle", {})] * 2, *[("undo", {})] * 2), do("redo")),
    "latecomer": Control(
        then(FARKLE, lambda h: h.api("POST", "/players", players="Y, Z")), do("enter")
    ),
    "correct": Control(BANKED, do("bank"), path="/matches/1/entries/1"),
    "strike out": Control(BANKED, "#strike button", path="/matches/1/entries/1"),
    "end": Control(BANKED, do("end"), STOPPING),
    "discard": Control(BANKED, do("discard"), STOPPING),
    "join in": Control(then(FARKLE, lambda host: host.joined_by("Zoe")), "#come-in button"),
    "how to play: start": Control(lobby("farkle"), "#dock button", path="/how/farkle"),
    "rematch": Control(WON, "#rematch button"),
    "undo a rematch": Control(
        then(WON, lambda h: ok(h.api("POST", "/rematch"))), "#take-back button"
    ),
    "farkle: farkle": Control(FARKLE, do("farkle")),
    "farkle: roll on": Control(FARKLE, do("keep"), keys(1)),
    "farkle: bank": Control(FARKLE, do("bank"), keys(1, 5)),
    "farkle: whole roll": Control(FARKLE, do("roll"), keys(1, 5, 2, 3, 4, 4)),
    "farkle: a way to keep": Control(ROLLED, do("keep")),
    "farkle: a winning total": Control(FARKLE, do("bank"), ("#tab-2",), {"#points": "10000"}),
    "beetle": Control(playing("beetle"), do("roll")),
    "spoons": Control(playing("spoons"), do("miss", 1)),
    "speed": Control(playing("speed", players=2, wins=3), do("win")),
    "speed: the winning game": Control(playing("speed", players=2), do("win", 1)),
    "tonk: winner": Control(playing("tonk"), do("win")),
    "tonk: hands": Control(
        playing("tonk"), do("round"), ("#tab-2", "[value=out]", "[data-aims-at] >> nth=0")
    ),
    "ship: cargo": Control(playing("ship-captain-crew"), do("score", 8)),
    "ship: the last die": Control(
        playing("ship-captain-crew"), *keys(1), (*EACH, *keys(6, 4, 3, 3))
    ),
    "ship: hold": Control(CARGO, do("hold")),
    "ship: stand": Control(CARGO, do("stand")),
    "poker: the last die": Control(playing("poker-dice"), *keys(4), keys(4, 4, 2, 2)),
    "poker: hold": Control(POKER_ROLL, do("hold", 3)),
    "poker: release": Control(then(POKER_ROLL, lambda h: h.act("hold", dice="4")), do("release")),
    "poker: stand": Control(POKER_ROLL, do("stand")),
    "pusoy: leader": Control(playing("pusoy-dos"), do("turn"), LEADERS),
    "pusoy: play": Control(playing("pusoy-dos"), "#play [data-usual]", (*EACH, *keys(3))),
    "pusoy: let it stand": Control(
        playing("pusoy-dos", players=4), "button:has-text('Let it stand')", (*EACH, *keys(9))
    ),
    "pusoy: pass": Control(
        playing("pusoy-dos", ("play", {"cards": "3c"}), all_pass=True), do("pass"), EACH
    ),
    "pusoy: winner": Control(playing("pusoy-dos", rounds=3), do("win")),
    "pusoy: cards left": Control(
        playing("pusoy-dos", players=2, scoring="cards-left", rounds=3),
        do("round"),
        (),
        {"[name='left.1']": "0", "[name='left.2']": "4"},
    ),
    "doubt: leader": Control(playing("i-doubt-it"), do("turn"), LEADERS),
    "doubt: play": Control(A_CLAIM, do("play", 1), EACH),
    "doubt: loose play": Control(playing("i-doubt-it", variant="loose"), do("play"), EACH),
    "doubt: a last play": Control(playing("i-doubt-it", LAST_CARD), do("play"), EACH),
    "doubt: a lie": Control(A_CLAIM, do("doubt", 1), ("#tab-3", "#doubt [type=radio] >> nth=0")),
    "doubt: nobody": Control(
        playing("i-doubt-it", LAST_CARD, ("play", {"count": 1})), do("accept")
    ),
    "doubt: winner": Control(A_CLAIM, do("win", 2)),
    "mafia: give a role": Control(facilitating(deal="by-hand"), do("assign", 3)),
    "mafia: draw a role": Control(facilitating(deal="by-hand"), "#pad [data-usual]"),
    "mafia: a scanned role": Control(
        facilitating(deal="by-hand"), "button:has-text('Draw a role')", path="/players/1/role"
    ),
    "mafia: cover": Control(facilitating(), do("cover")),
    "mafia: done for now": Control(LENT, do("cover")),
    "mafia: someone else": Control(
        facilitating(("cover", {})), do("cover"), ("#hand-over summary",)
    ),
    "mafia: begin": Control(facilitating(), do("advance")),
    "mafia: the victim": Control(facilitating(BEGIN), do("choose")),
    "mafia: nobody": Control(facilitating(BEGIN, NO_VICTIM), do("choose", -1)),
    "mafia: the answer": Control(
        then(facilitating(BEGIN, NO_VICTIM), look_into_someone), do("answer-shown")
    ),
    "mafia: dawn": Control(
        facilitating(BEGIN, NO_VICTIM, detective=False, doctor=False), do("advance")
    ),
    "mafia: back": Control(facilitating(BEGIN, NO_VICTIM, NO_SUSPECT), do("back")),
    "mafia: strike": Control(WITH_A_WITCH, do("strike"), HOSTING, {"#powers select": "2"}),
    "mafia: spare": Control(WITH_A_WITCH, do("spare"), HOSTING, {"#powers select": "2"}),
    "mafia: that is everyone": Control(facilitating(deal="scan", headcount=8), do("close-seats")),
    "mafia: a latecomer": Control(
        then(facilitating(), lambda host: host.joined_by("Zoe").player), "[id^=late-] button"
    ),
    "mafia: timer": Control(DAY, do("timer")),
    "mafia: a tie": Control(DAY, do("tie"), ("[id^=tied] > summary", *TWO_TICKS)),
    "mafia: count": Control(then(DAY, lambda h: h.act("vote", player=1, target=None)), do("count")),
    "mafia: eliminate": Control(DAY, do("eliminate", -1)),
    "mafia: undo": Control(then(DAY, lambda host: host.act("eliminate", target=None)), do("undo")),
    "mafia: enter a vote": Control(DAY, do("vote"), HOSTING),
    "mafia: leaves": Control(DAY, do("leave"), HOSTING, {"#depart select": "2"}),
    "mafia: end": Control(DAY, do("end"), STOPPING),
    "mafia: seen it": Control(in_the_town(), do("ready")),
    "mafia: confirm": Control(in_the_town("night"), do("choose"), ("[name=target] >> nth=0",)),
    "mafia: a vote that ties": Control(a_vote_that_ties, do("vote")),
    "mafia: move on": Control(then(in_the_town(), lambda ben: ben.act("ready")), do("move-on")),
    "mafia: the host moves on": Control(in_the_town("night", seat=1), do("advance"), HOSTING),
    "mafia: show of hands": Control(
        in_the_town("day", seat=1, first_phase="day"), do("show-of-hands", -1), HOSTING
    ),
    "mafia: vouch": Control(in_the_town(), do("vouch"), ("#person-3 summary",), path="/people"),
}
