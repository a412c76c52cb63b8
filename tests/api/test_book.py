"""The group's book: teams, results from elsewhere, dates, seasons, and deleting."""

import pytest

from companion.storage.deleting import clear_out
from companion.storage.models import MatchRow, TableRow, db
from tests.support.pages import parsed, said
from tests.support.phone import NAMES, Phone, ok, refusal

NOW, A_DAY = 1_800_000_000, 86_400  # 15 January 2027


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = NOW

    monkeypatch.setattr("companion.clock.now", lambda: Clock.now)
    return Clock


@pytest.fixture
def host(http, clock):
    return Phone.host(http, NAMES[:4])


def add(host, title="Gin", finished_at="2027-01-02", players=(1, 2), **more):
    return host.api(
        "POST", "/results", title=title, finished_at=finished_at, players=players, **more
    )


def win(host, winner, *others):
    host.start_with([winner, *others], "scoresheet")
    host.act("round", scores={p: -place for place, p in enumerate([winner, *others])})
    return host.act("end")["number"]


def standings(host, query=""):
    found = ok(host.api("GET", f"/standings?{query}"))["players"]
    return {each["player"]: (each["won"], each["played"], each["mean_place"]) for each in found}


def test_the_losing_pair_are_second_and_a_rematch_keeps_the_teams(host):
    host.start("scoresheet", title="Spades", teams=[[1, 3], [2, 4]], target=100)
    assert host.act("round", scores={3: "70+42", 2: 62.5})["winners"] == [1, 3]
    assert standings(host) == {1: (1, 1, 1), 3: (1, 1, 1), 2: (0, 1, 2), 4: (0, 1, 2)}
    assert '"scores":{"1":112,"2":62.5,"3":112,"4":62.5}' in host.api("GET", "/history").text
    assert [row.split(",")[4] for row in host.page("/history.csv").text.splitlines()[1:3]] == [
        "112",
        "62.5",
    ]
    host.joined_by("Zoe")
    assert ok(host.api("POST", "/rematch"))["match"]["options"]["teams"] == [[1, 3], [2, 4]]
    assert host.playing == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("teams", "status", "cause"),
    [
        ([[1, 2], [2, 3]], 422, "Ben is on two teams"),
        ([[1, 4]], 422, "Dev is not playing"),
        ([1], 400, "Teams"),
    ],
)
def test_teams_that_cannot_be(host, teams, status, cause):
    reply = host.api(
        "POST", "/matches", game="scoresheet", players=[1, 2, 3], options={"teams": teams}
    )
    assert cause in refusal(reply, status)


def test_the_lobby_draws_teams_and_leaves_out_whoever_is_away(host):
    ok(host.api("POST", "/players", players=["Eli"]))
    host.submit("/setup", game="scoresheet", draw=2)
    host.submit("/setup", game="scoresheet", first="", away=5, do="start")
    teams = host.match["options"]["teams"]
    assert (len(teams), sorted(player for team in teams for player in team)) == (2, [1, 2, 3, 4])


def test_a_merged_member_keeps_their_team(host):
    host.start("scoresheet", teams=[[1, 3], [2, 4]])
    host.act("round", scores={1: 5, 2: 9})
    ok(host.api("POST", "/players", players=["Benny"]))
    assert ok(host.api("PATCH", "/players/2", merge_into=5))["match"]["options"]["teams"][1] == [
        5,
        4,
    ]
    assert host.act("win", players=[5])["winners"] == [5, 4]
    assert host.history[0]["options"]["teams"] == [[1, 3], [5, 4]]
    ok(host.api("PATCH", "/players/2", merge_into=None))
    assert (host.history[0]["winners"], standings(host)[1]) == ([2, 4], (0, 1, 2))


def test_a_loss_together_is_a_match_played(host):
    host.start("scoresheet", title="Pandemic", teams=[[1, 2, 3, 4]])
    host.act("win", players=[])
    assert standings(host) == dict.fromkeys([1, 2, 3, 4], (0, 1, None))


def test_a_past_tie_is_broken_where_it_lies(host, clock):
    ok(add(host, scores={1: 9, 2: 9}))
    key = parsed(host.page("/matches/1")).select("#tie-break button")[1]
    host.submit("/matches/1/adjust", do=key["value"])
    [match] = host.history
    assert (match["winners"], match["scores"], match["finished_at"][:10]) == (
        [2],
        {"1": 9, "2": 9},
        "2027-01-02",
    )


def test_a_sheet_begun_wrongly_is_put_right_in_play_and_afterwards(host, clock):
    host.start("scoresheet", title="Herts")
    host.act("round", scores={1: 26, 2: 0, 3: 13, 4: 3})
    options = {"title": "H" * 80, "target": 20}
    assert ok(host.api("PATCH", "/matches/1", options=options))["match"]["winners"] == [1]
    date, clock.now = host.history[0]["finished_at"], NOW + 7 * A_DAY
    host.start("farkle")
    options = {"title": "Hearts", "wins": "lowest", "target": 100}
    assert ok(host.api("PATCH", "/matches/1", options=options))["match"]["over"]
    [match] = host.history
    assert (match["winners"], match["finished_at"], match["options"]["title"]) == (
        [2],
        date,
        "Hearts",
    )
    assert standings(host, "title=hearts")[1] == (0, 1, 4)
    assert "teams cannot" in refusal(
        host.api("PATCH", "/matches/1", options={"teams": [[1, 2]]}), 422
    )
    assert "Only a scoresheet" in refusal(
        host.api("PATCH", "/matches/2", options={"target": 500}), 422
    )
    assert "room for 80" in refusal(
        host.api("PATCH", "/matches/1", options={"title": "H" * 81}), 400
    )


def test_a_search_for_any_game_opens_a_sheet_that_asks_which_way_wins(host):
    for typed, title in (("hear", "Hearts"), (" Qwirkle ", "Qwirkle")):
        [tile] = parsed(host.page("/games", params={"q": typed})).select("#shelf button")
        host.request("POST", tile["formaction"], data={"game": tile["value"]})
        assert said(host.page(), "#about-wins h3") == f"Who wins at {title}?"
    assert host.submit("/setup", game="scoresheet", do="start").status_code == 422
    host.submit("/setup", game="scoresheet", first="", rule="wins=lowest")
    host.submit("/setup", game="scoresheet", do="start")
    assert [host.match["options"][name] for name in ("title", "wins")] == ["Qwirkle", "lowest"]


def test_a_result_takes_its_place_by_its_date_and_moves_no_screen(host):
    win(host, 1, 2)
    host.start("farkle")
    tonight, screen = host.match, host.page().text
    ok(add(host, finished_at="2026-12-05", scores={1: 3, 2: 8}, wins="lowest"))
    ok(
        add(
            host,
            finished_at="2026-12-20T21:30:00+01:00",
            players=[1, 2, 3, 4],
            winners=[4],
            teams=[[1, 2], [3, 4]],
        )
    )
    assert [(each["number"], each["winners"]) for each in host.history] == [
        (1, [1]),
        (4, [3, 4]),
        (3, [1]),
    ]
    assert host.history[1]["finished_at"] == "2026-12-20T20:30:00+00:00"
    assert (host.match, host.page().text) == (tonight, screen)
    ok(host.api("PATCH", "/matches/1", finished_at="2026-12-10"))
    assert [each["number"] for each in host.history] == [4, 1, 3]


def test_a_title_that_is_one_of_the_games_counts_with_it(host):
    host.start("farkle", target=500)
    host.act("bank", points=500)
    ok(add(host, " FARKLE", winners=[1]))
    ok(add(host, "ship captain crew", winners=[2]))
    assert standings(host, "game=farkle")[1] == (2, 2, 1)
    assert (standings(host, "game=scoresheet"), standings(host, "game=ship-captain-crew")[2]) == (
        {},
        (1, 1, 1),
    )
    assert said(host.page("/history/1"), "#by-game tbody tr").split(" | ")[1] == "Farkle 2 2 1.0"


@pytest.mark.parametrize(
    ("given", "status", "cause"),
    [
        ({"finished_at": "2027-01-17"}, 422, "is in the future"),
        ({"finished_at": "2027-01-15T23:59:00+00:00"}, 422, "is in the future"),
        ({"finished_at": "9999-12-31"}, 422, "is in the future"),
        ({"finished_at": "0001-01-01"}, 422, "is before 1971"),
        ({"finished_at": "2/1/2027"}, 400, "is not a date"),
        ({"finished_at": None}, 400, "is not a date"),
        ({"winners": [3]}, 422, "Cleo is not playing"),
        ({"winners": None}, 400, "scores, or say who won"),
        ({"scores": {1: "3+", 2: 1}}, 400, "not a number or a sum"),
        ({"scores": {1: 3}}, 422, "the points for Ben"),
        ({"teams": [[1], [1, 2]]}, 422, "Ana is on two teams"),
        ({"title": " "}, 400, "which game"),
        ({"players": []}, 422, "at least 2"),
    ],
)
def test_a_result_that_cannot_be_is_refused_with_the_cause(host, given, status, cause):
    assert cause in refusal(add(host, **{"winners": [1]} | given), status)
    assert host.history == []


def test_the_form_for_a_result_keeps_what_was_typed_and_counts_once(host):
    form = {"title": "Gin", "date": "2027-01-02", "id": "one", "scores.1": "5", "played": 2}
    page = parsed(host.submit("/results", **form))
    assert "the points for Ben" in page.select_one("#problem").text
    assert [each["value"] for each in page.select("[name=played][checked], [name='scores.1']")] == [
        "5",
        "2",
    ]
    for _ in range(2):
        host.submit("/results", **form, **{"scores.2": "7½"})
    assert [each["scores"] for each in host.history] == [{"1": 5, "2": 7.5}]


def test_a_season_ends_with_its_champion_and_the_standings_start_afresh(host):
    assert "No match has been finished" in refusal(host.api("POST", "/seasons", name="Early"), 409)
    win(host, 1, 3, 2)
    win(host, 2, 1, 3)
    assert "season" not in said(host.stranger().page("/history")).lower()
    seasons = ok(host.api("POST", "/seasons", name="Winter"))["seasons"]
    assert seasons == [
        {"number": 1, "name": "Winter", "champions": [1]}
    ]  # by the better mean place
    assert (standings(host, "season=current"), said(host.page("/history"), "#standings")) == (
        {},
        "",
    )
    win(host, 3, 4)
    assert [set(standings(host, f"season={each}")) for each in (1, "current", "")] == [
        {1, 2, 3},
        {3, 4},
        {1, 2, 3, 4},
    ]
    assert standings(host, "season=1&game=farkle") == {}
    assert said(host.page("/history?when=1"), "#champions") == "Ana is the champion"
    assert "Ana is the champion" in said(host.page("/seasons/1/share"), "#card")
    assert "no season “3”" in refusal(host.api("GET", "/standings?season=3"), 404)
    assert "a season called" in refusal(host.api("POST", "/seasons", name="winter"), 409)
    host.submit("/seasons/1/reopen")
    assert (host.view["seasons"], len(standings(host, "season=current"))) == ([], 4)


def test_a_past_seasons_champion_follows_every_change_to_it(host, clock):
    def champions():
        return host.view["seasons"][0]["champions"]

    win(host, 1, 2)
    ok(host.api("POST", "/seasons", name="Winter"))
    clock.now += 7 * A_DAY
    ok(add(host, winners=[2]))
    assert champions() == [1, 2]
    ok(host.api("DELETE", "/matches/1"))
    assert champions() == [2]
    host.act_in(2, "amend", entry=1, action={"type": "win", "players": [1]})
    assert champions() == [1]
    ok(host.api("PATCH", "/players/1", merge_into=4))
    assert champions() == [4]
    ok(host.api("PATCH", "/matches/2", finished_at="2027-01-20"))
    assert champions() == []


def test_a_deleted_match_waits_thirty_days(app, host, clock):
    win(host, 1, 2)
    before = host.history
    ok(host.api("DELETE", "/matches/1"))
    assert (host.history, standings(host), host.api("GET", "/matches/1").status_code) == (
        [],
        {},
        404,
    )
    clock.now += 29 * A_DAY
    assert "Bring it back" in said(host.page("/history"))
    assert "Bring it back" not in said(host.joined_by("Ben").page("/history"))
    ok(host.api("POST", "/matches/1/restore"))
    assert host.history == before
    ok(host.api("DELETE", "/matches/1"))
    clock.now += 30 * A_DAY
    refusal(host.api("POST", "/matches/1/restore"), 404)
    with app.app_context():
        clear_out()
        assert not db.session.query(MatchRow).join(TableRow).filter_by(code=host.code).count()


def test_a_deleted_table_waits_thirty_days_for_its_host_alone(app, host, clock):
    ben = host.joined_by("Ben")
    win(host, 1, 2)
    before, cookie = host.view, {"Cookie": f"seat_{host.code}={host.token}"}
    ok(host.api("DELETE"))
    for phone in (ben, host.stranger()):
        assert {phone.api(*each).status_code for each in (["GET"], ["POST", "/restore"])} == {404}
    clock.now += 29 * A_DAY
    assert "was deleted" in said(host.stranger().request("GET", "/", cookie), "[data-deleted]")
    assert ok(host.api("POST", "/restore")) == before
    assert ben.view["you"]["player"] == 2
    ok(host.api("DELETE"))
    clock.now += 30 * A_DAY
    refusal(host.api("POST", "/restore"), 404)
    with app.app_context():
        clear_out()
        assert not db.session.query(TableRow).filter_by(code=host.code).count()
