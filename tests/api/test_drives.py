"""Drives: rounds of one game at several tables."""

import csv
import random
from collections import Counter

import pytest

from companion.games import CATALOGUE
from companion.storage.cache import Snapshots
from tests.support.pages import parsed, said
from tests.support.pencil import drive_totals
from tests.support.phone import CROWD, Phone, ok, refusal

WHOLE_BEETLE = [1, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5, 5, 6]


def party(http, size):
    return Phone.host(http, CROWD[:size])


def report(host, table, *scores):
    return host.act_in(
        table["match"], "report", scores=dict(zip(table["players"], scores, strict=False))
    )


def play_round(host, score_of):
    for table in host.drive["tables"]:
        report(host, table, *map(score_of, table["players"]))


def move_on(host):
    return ok(host.api("POST", "/drive/next"))["drive"]


def points(host):
    return {each["player"]: each["points"] for each in host.drive["leaders"]}


def test_23_people_with_a_latecomer_a_leaver_a_correction_and_a_restart(app, http):
    host, rng, rounds = party(http, 23), random.Random(1), []
    drive = host.start_drive("beetle", 4)
    assert [len(table["players"]) for table in drive["tables"]] == [4, 4, 4, 4, 4, 3]
    first = drive["tables"][0]
    for number in range(1, 5):
        rounds.append({})
        for table in drive["tables"]:
            parts = {player: rng.randint(2, 12) for player in table["players"]}
            host.act_in(table["match"], "round", parts=parts)
            rounds[-1] |= parts
        if number == 1:
            ok(host.api("POST", "/players", players=["Zoe"]))
            ok(host.api("PATCH", "/drive", players=list(range(1, 25))))
        if number == 2:
            ok(host.api("PATCH", "/drive", players=list(range(2, 25))))
        if number == 3:
            rounds[0] |= (parts := dict.fromkeys(first["players"], 1))
            host.act_in(first["match"], "amend", entry=1, action={"type": "round", "parts": parts})
            assert host.drive["tables"] == [table | {"over": True} for table in drive["tables"]]
            app.extensions["snapshots"] = Snapshots()
        assert points(host) == drive_totals(rounds)
        drive = move_on(host)
    assert (drive["over"], drive["leaders"][-1]["player"], drive["leaders"][-1]["place"]) == (
        True,
        1,
        24,
    )
    [whole], standings = host.history, ok(host.api("GET", "/standings?game=beetle"))["players"]
    assert (whole["game"], whole["scores"]) == (
        "beetle",
        {str(p): n for p, n in points(host).items()},
    )
    assert {each["player"]: (each["played"], each["mean_place"]) for each in standings} == {
        each["player"]: (1, each["place"]) for each in drive["leaders"]
    }
    sheet = list(
        csv.DictReader(host.page("/drives/1.csv").content.decode("utf-8-sig").splitlines())
    )
    assert [int(row["points"]) for row in sheet] == [each["points"] for each in drive["leaders"]]
    assert all(
        sum(int(row[f"round {n}"]) for n in range(1, 5)) == int(row["points"]) for row in sheet
    )


@pytest.mark.parametrize("slug", [slug for slug in CATALOGUE if slug != "mafia"])
def test_every_game_can_be_driven_by_one_number_each(http, slug):
    host, game = party(http, 8), CATALOGUE[slug]
    ana = host.joined_by("Ana")
    first, *_ = host.start_drive(slug, 1)["tables"]
    assert ana.submit(f"/matches/{ana.match['number']}/report").status_code == 303
    assert "Send the scores" in said(ana.page())
    play_round(host, lambda player: player)
    best = (min if game.lowest_wins(game.rules()) else max)(first["players"])
    assert points(host)[best] == (best if game.adds_up else 12)
    pages = [phone.page() for phone in (ana, host, host.stranger())]
    assert move_on(host)["over"]
    paths = ("", "/screen", "/history", "/history/1", "/history.json", "/drives/1", "/matches/2")
    pages += [host.page(path) for path in (*paths, "/matches/1/share", "/drives/1/rounds/1")]
    assert {page.status_code for page in [*pages, host.api("GET", "/matches/1")]} == {200}


def test_places_give_shares_of_twelve_whichever_way_the_game_wins(http):
    host = party(http, 7)
    four, three = host.start_drive("spoons", 1)["tables"]
    report(host, four, 0, 2, 2, 5)
    report(host, three, 1, 1, 4)
    seats = (*four["players"], *three["players"])
    assert [points(host)[player] for player in seats] == [12, 6, 6, 0, 9, 9, 0]
    move_on(host)
    assert host.history[0]["winners"] == [four["players"][0]]


def test_where_the_lowest_wins_a_missed_round_scores_its_highest(http):
    host = party(http, 5)
    host.start_drive("scoresheet", 2, players=[1, 2, 3, 4], size=2, options={"wins": "lowest"})
    for table in host.drive["tables"]:
        host.act_in(table["match"], "round", scores={p: f"{p}+0.5" for p in table["players"]})
    ok(host.api("PATCH", "/drive", players=[1, 2, 3, 5]))
    move_on(host)
    play_round(host, lambda player: 0)
    leaders = [tuple(each.values()) for each in move_on(host)["leaders"]]
    assert leaders == [(1, 1.5, 1), (2, 2.5, 2), (3, 3.5, 3), (5, 4.5, 4), (4, 4.5, 5)]


def test_nobody_sits_out_twice_before_all_have_and_it_scores_the_mean(http):
    host, out = party(http, 5), Counter()
    drive = host.start_drive("speed", 5)
    while not drive["over"]:
        out.update(drive["sitting_out"])
        before = points(host)
        play_round(host, lambda player: player)
        [resting] = drive["sitting_out"]
        assert points(host)[resting] - before[resting] == 6
        drive = move_on(host)
    assert out == dict.fromkeys(range(1, 6), 1)


def test_on_a_ladder_the_winner_moves_up(http):
    host = party(http, 12)
    tables = host.start_drive("beetle", 2, movement="ladder")["tables"]
    play_round(host, lambda player: player)
    top, middle, bottom = (sorted(table["players"]) for table in tables)
    assert [set(table["players"]) for table in move_on(host)["tables"]] == [
        {*top[1:], middle[-1]},
        {top[0], *middle[1:-1], bottom[-1]},
        {middle[0], *bottom[:-1]},
    ]
    assert "move up to Table 1" in said(host.joined_by(CROWD[middle[-1] - 1]).page(), "#your-place")


def test_a_whole_beetle_stops_every_table_until_it_is_taken_back(http):
    host = party(http, 6)
    fast, slow, on_paper = host.start_drive("beetle", 2, size=2, options={"roll_again": True})[
        "tables"
    ]
    host.act_in(slow["match"], "roll", die=1)
    for die in WHOLE_BEETLE:
        host.act_in(fast["match"], "roll", die=die)
    assert [table["over"] for table in host.drive["tables"]] == [True] * 3
    assert sorted(points(host).values()) == [0, 0, 0, 0, 1, 13]
    assert "with table 3 on 0" in said(host.page(), "#next-round")
    host.act_in(fast["match"], "undo")
    assert [table["over"] for table in host.drive["tables"]] == [False] * 3
    host.act_in(fast["match"], "redo")
    host.act_in(on_paper["match"], "round", parts=dict.fromkeys(on_paper["players"], 7))
    assert sorted(points(host).values()) == [0, 0, 1, 7, 7, 13]


def test_a_whole_beetle_on_paper_leaves_the_other_papers_to_be_counted(http):
    host = party(http, 6)
    first, refereed, on_paper = host.start_drive("beetle", 2, size=2)["tables"]
    waiting = host.joined_by(CROWD[on_paper["players"][0] - 1])
    host.act_in(refereed["match"], "roll", die=1)
    report(host, first, 13, 4)
    assert [table["over"] for table in host.drive["tables"]] == [True, True, False]
    assert "Stop!" in said(waiting.page(), "#your-place")


def test_an_entry_at_one_table_changes_no_phone_at_another(http):
    host = party(http, 12)
    first, second, _ = host.start_drive("farkle", 2)["tables"]
    others = [host.joined_by(CROWD[player - 1]) for player in second["players"]]
    before = [phone.page().text for phone in others]
    host.act_in(first["match"], "bank", points=500)
    report(host, first, 1, 2, 3, 4)
    assert [phone.page().text for phone in others] == before
    refusal(others[0].api("POST", f"/matches/{first['match']}/actions", type="undo"), 403)


def test_two_phones_that_report_one_table_count_once(http):
    host = party(http, 4)
    table, _ = host.start_drive("beetle", 1, size=2)["tables"]
    phones = [host.joined_by(CROWD[player - 1]) for player in table["players"]]
    for phone in phones:
        phone.submit(f"/matches/{table['match']}/report")
    step = parsed(phones[1].page()).select_one("#report [name=step]")["value"]
    replies = [
        phone.submit(
            "/actions",
            do='{"type":"report"}',
            step=step,
            **{f"scores.{p}": parts for p in table["players"]},
        )
        for phone, parts in zip(phones, (3, 9), strict=True)
    ]
    assert [reply.status_code for reply in replies] == [303, 409]
    assert said(phones[1].page(), "#your-place strong") == "3 | 3"


def test_ending_early_counts_only_finished_rounds_and_frees_everyone(http):
    host = party(http, 4)
    host.start_drive("beetle", 5, size=2)
    play_round(host, lambda player: player)
    report(host, move_on(host)["tables"][0], 12, 12)
    view = ok(host.api("POST", "/drive/end"))
    assert (view["drive"]["round"], view["matches"], points(host)) == (
        1,
        [],
        {1: 1, 2: 2, 3: 3, 4: 4},
    )
    assert [each["winners"] for each in host.history] == [[4]]
    assert host.start("farkle")["scores"].keys() == {"1", "2", "3", "4"}


def test_a_drive_ended_before_any_round_counts_for_nothing(http):
    host = party(http, 4)
    host.start_drive("beetle", 5)
    assert ok(host.api("POST", "/drive/end"))["drive"]["tables"] == []
    assert ok(host.api("GET", "/standings"))["players"] == []
    assert "Nobody wins" in said(host.page())


def test_an_earlier_drive_is_corrected_merged_into_and_deleted_like_any_match(http):
    host = party(http, 5)
    [table] = host.start_drive("beetle", 1, players=[1, 2, 3, 4])["tables"]
    play_round(host, lambda player: player)
    move_on(host)
    date, tonight = host.history[0]["finished_at"], host.start_drive("speed", 1, players=[2, 3])
    ok(host.api("PATCH", "/players/1", merge_into=5))
    host.act_in(table["match"], "report", scores={5: 9, 2: 2, 3: 3, 4: 4})
    assert [(each["winners"], each["finished_at"]) for each in host.history] == [([5], date)]
    ok(host.api("PATCH", "/players/1", merge_into=None))
    assert (host.history[0]["winners"], host.drive) == ([1], tonight)
    assert "part of a drive" in refusal(host.api("DELETE", f"/matches/{table['match']}"), 422)
    ok(host.api("DELETE", "/matches/1"))
    assert (host.history, host.api("GET", f"/matches/{table['match']}").status_code) == ([], 404)


def test_someone_removed_or_away_is_not_seated_again(http):
    host = party(http, 6)
    host.start_drive("beetle", 2, size=3)
    ok(host.api("DELETE", "/players/1"))
    ok(host.api("PATCH", "/players/2", away=True))
    for table in host.drive["tables"]:
        host.act_in(table["match"], "report", scores={p: p for p in table["players"] if p != 1})
    assert sorted(p for table in move_on(host)["tables"] for p in table["players"]) == [3, 4, 5, 6]


@pytest.mark.parametrize(
    ("wanted", "status", "cause"),
    [
        ({"game": "mafia"}, 422, "Mafia cannot be played as a drive"),
        ({"game": "spoons", "size": 2}, 422, "A table of 2 is too small: Spoons needs 3"),
        ({"game": "tonk", "size": 5}, 422, "at most 4 players in Tonk"),
        ({"game": "spoons", "players": [1, 2]}, 422, "needs at least 3"),
        ({"players": [1, 2, 2]}, 422, "Ben is listed twice"),
        ({"rounds": None}, 400, "Rounds"),
        ({"rounds": 0}, 400, "Rounds"),
        ({"movement": "swiss"}, 400, "is not mix or ladder"),
    ],
)
def test_a_drive_that_cannot_be_is_refused_with_the_cause(http, wanted, status, cause):
    host = party(http, 8)
    assert cause in refusal(
        host.api("POST", "/drive", **{"game": "beetle", "rounds": 3} | wanted), status
    )
    assert (host.drive, host.match) == (None, None)


def test_what_cannot_be_done_to_a_drive_under_way(http):
    host = party(http, 12)
    first, *_ = host.start_drive("beetle", 3)["tables"]
    report(host, first, 1, 2, 3, 4)
    assert "Tables 2 and 3 have yet to report" in refusal(host.api("POST", "/drive/next"), 409)
    assert "under way" in refusal(host.api("POST", "/drive", game="tonk", rounds=1), 409)
    refusal(host.api("POST", f"/matches/{first['match'] + 1}/set-aside"), 422)
    refusal(host.api("POST", "/matches/1/actions", type="end"), 422)
    too_many = dict.fromkeys(first["players"], 14)
    reply = host.api("POST", f"/matches/{first['match']}/actions", type="report", scores=too_many)
    assert "not between 0 and 13" in refusal(reply, 400)
    play_round(host, lambda player: 5)
    assert [host.submit("/drive", after=1).status_code for _ in "12"] == [303, 409]
    assert "Round 2 has been seated" in refusal(host.api("PATCH", "/drive", rounds=1), 422)


def test_only_a_drives_table_reports(host):
    host.start("farkle")
    assert "of a drive" in refusal(host.attempt("report", scores={1: 1, 2: 2, 3: 3}), 422)


def test_a_card_is_printed_for_each_player_with_a_square_a_round(http):
    host = party(http, 5)
    host.start_drive("beetle", 8)
    cards = parsed(host.page("/drive/cards")).select("[data-card]")
    assert [(card.h2.text, len(card.select("li"))) for card in cards[:5]] == [
        (n, 8) for n in CROWD[:5]
    ]
    assert said(host.page("/drives/1/rounds/1"), "#by-name b") == " | ".join(CROWD[:5])
