"""Starting matches, and the gate that every action passes."""

from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import select, update

from companion.storage.cache import Snapshots
from companion.storage.models import EntryRow, MatchRow, TableRow, db
from tests.support.phone import Phone, client_for, mafia_table, ok, refusal


def forget_everything_in_memory(app):
    app.extensions["snapshots"] = Snapshots()


def test_choosing_who_plays_and_who_starts(host):
    match = ok(host.api("POST", "/matches", game="speed", players=[3, 1]))["match"]
    assert match["scores"] == {"3": 0, "1": 0}
    assert "under way" in refusal(host.api("POST", "/matches", game="farkle"), 409)
    host.act("end")
    refusal(host.api("POST", "/matches", game="farkle", players=[1, 2], first=3), 422)
    refusal(host.api("POST", "/matches", game="farkle", players=[1, 1]), 422)
    refusal(host.api("POST", "/matches", game="chess"), 404)
    assert ok(host.api("POST", "/matches", game="farkle", first=2))["match"]["turn"] == 2


def test_the_app_can_draw_who_starts(host):
    starters = set()
    for _ in range(40):
        starters.add(ok(host.api("POST", "/matches", game="beetle", first="draw"))["match"]["turn"])
        host.act("end")
    assert starters == {1, 2, 3}


def test_a_stale_step_is_refused_and_a_retry_counts_once(host):
    step = host.start("farkle")["step"]
    for _ in range(2):
        assert host.act("bank", points=500, step=step, id="tap")["scores"]["1"] == 500
    assert "Ana banked 500" in refusal(host.attempt("bank", points=500, step=step, id="other"), 409)
    assert len(host.match["log"]) == 1


def test_a_step_from_the_last_match_is_stale(host):
    step = host.start("farkle")["step"]
    host.act("end")
    ok(host.api("POST", "/rematch"))
    refusal(host.attempt("farkle", step=step), 409)


def test_a_refusal_changes_nothing_and_does_not_use_up_its_id(host):
    host.start("farkle")
    before = host.view
    refusal(host.attempt("keep", dice=[2], id="tap"), 422)
    assert host.view == before
    assert host.act("keep", dice=[1], id="tap")["state"]["turn_points"] == 100


def test_people_entering_the_same_roll_at_once_count_once(app, host):
    step = host.start("beetle")["step"]

    def enter(_):
        return Phone(client_for(app), host.code, host.token).attempt("roll", die=1, step=step)

    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(reply.status_code for reply in pool.map(enter, range(8)))
    assert statuses == [200] + [409] * 7


def test_twelve_votes_at_the_same_instant_all_count(app, http):
    host, phones = mafia_table(http, 12, first_phase="day")
    step = host.act("advance")["step"]

    def vote(phone):
        Phone(client_for(app), phone.code, phone.token).act("vote", target=None, step=step)

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(vote, phones.values()))
    assert len(host.act("advance")["state"]["votes"]) == 12


def test_two_deal_taps_make_one_deal(app, http):
    host = Phone.host(http, "ABCDE")

    def deal(_):
        return Phone(client_for(app), host.code, host.token).api("POST", "/matches", game="mafia")

    with ThreadPoolExecutor(2) as pool:
        assert sorted(reply.status_code for reply in pool.map(deal, range(2))) == [201, 409]


def test_everything_is_in_the_database_mid_turn(app, host):
    host.start("farkle", preset="boxed")
    for action in ({"type": "bank", "points": 600}, {"type": "keep", "dice": [1]}):
        ok(host.api("POST", "/actions", **action))
    host.act("amend", entry=1, action={"type": "bank", "points": "1,000"})
    host.act("roll", dice=[5, 2, 3, 4, 4])
    host.act("undo")
    before = host.view
    forget_everything_in_memory(app)
    assert host.view == before
    assert host.act("redo")["state"]["rolled"] == [5, 2, 3, 4, 4]


def test_a_match_that_a_corrected_rule_refuses_goes_on_with_a_notice(app, host):
    host.start("farkle")
    for points in (500, 300, 200):
        host.act("bank", points=points)
    with app.app_context():
        match_id = select(MatchRow.id).join(TableRow).filter_by(code=host.code).scalar_subquery()
        once_legal = {"action": {"type": "keep", "dice": [2], "player": 2}}
        db.session.execute(
            update(EntryRow).filter_by(match_id=match_id, number=2).values(once_legal)
        )
        db.session.commit()
    forget_everything_in_memory(app)
    assert "one entry no longer fits" in host.page().text
    after = host.act("bank", points=50)
    forget_everything_in_memory(app)
    assert host.match == after
    assert after["scores"] == {"1": 500, "2": 50, "3": 0}
    assert "no longer fits" not in host.page().text


def test_undo_reopens_a_match_until_the_next_one_starts(host):
    host.start("farkle", target=500)
    assert host.act("bank", points=500)["winners"] == [1]
    refusal(host.attempt("farkle"), 422)
    assert (host.act("undo")["over"], host.history) == (False, [])
    host.act("redo")
    host.act("amend", entry=1, action={"type": "bank", "points": 900})
    assert host.history[0]["scores"]["1"] == 900
    host.start("beetle")
    refusal(host.attempt("undo"), 422)


def test_a_rematch_keeps_the_rules_takes_in_newcomers_and_moves_the_start(host):
    host.start("farkle", target=500)
    host.joined_by("Dev")
    assert "Bring Dev in" in host.page().text
    host.act("end")
    match = ok(host.api("POST", "/rematch"))["match"]
    assert (match["options"]["target"], host.playing, match["turn"]) == (500, [1, 2, 3, 4], 2)


def test_the_table_remembers_house_rules_for_each_game(host):
    host.start("farkle", preset="boxed")
    host.act("end")
    host.submit("/setup", game="tonk")
    host.submit("/setup", game="farkle")
    host.submit("/setup", game="farkle", do="start")
    assert host.match["options"]["opening"] == 500


def test_a_full_log_can_still_be_ended(host, monkeypatch):
    monkeypatch.setattr("companion.match.model.MOST_ENTRIES", 2)
    host.start("farkle")
    host.act("farkle")
    host.act("farkle")
    assert "holds 2 entries" in refusal(host.attempt("farkle"), 422)
    assert host.act("end")["over"]


def test_hints_are_off_until_the_table_asks(host):
    host.start("farkle")
    host.act("keep", dice=[1])
    assert "risk" not in host.page().text
    ok(host.api("PATCH", hints=True))
    assert "5 dice: 8% risk. Rolling is better." in host.page().text
