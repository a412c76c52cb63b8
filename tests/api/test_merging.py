"""A merge is an alias: it touches no log, and can be undone."""

import pytest
from sqlalchemy import select

from companion.storage.models import EntryRow, db
from tests.support.pages import parsed, said
from tests.support.phone import Phone, ok, refusal

ANA, BEN, ANNIE = 1, 2, 3


@pytest.fixture
def host(http):
    """Ana and Annie have each beaten Ben once."""
    host = Phone.host(http, ["Ana", "Ben", "Annie"])
    for winner in (ANA, ANNIE):
        ok(host.api("POST", "/matches", game="farkle", players=[winner, BEN]))
        host.act("bank", points=10_000)
    return host


def merge(host, into=ANA):
    return host.api("PATCH", f"/players/{ANNIE}", merge_into=into)


def wins(host):
    return {each["player"]: each["won"] for each in ok(host.api("GET", "/standings"))["players"]}


def test_it_rewrites_no_entry_and_is_undone_whole(app, host):
    def entries():
        with app.app_context():
            return db.session.scalars(select(EntryRow.action)).all()

    before = (entries(), host.history, host.view["players"])
    ok(merge(host))
    assert (entries(), wins(host)) == (before[0], {ANA: 2, BEN: 0})
    assert "Annie was merged into this seat" in said(host.page("/people"))
    ok(merge(host, into=None))
    assert (entries(), host.history, host.view["players"]) == before
    assert "has been merged" in refusal(merge(host, into=None), 404)


def test_an_undo_never_brings_the_merged_id_back(host):
    ok(merge(host))
    host.act("undo")
    assert host.act("redo")["winners"] == host.history[0]["winners"] == [ANA]
    ok(merge(host, into=None))
    assert host.history[0]["winners"] == [ANNIE]


@pytest.mark.parametrize("away", [ANA, ANNIE])
def test_they_are_here_if_either_record_was(host, away):
    ok(host.api("PATCH", f"/players/{away}", away=True))
    assert {p["name"]: p["away"] for p in ok(merge(host))["players"]} == {
        "Ana": False,
        "Ben": False,
    }


@pytest.mark.parametrize("last", ["Ana", "Annie"])
def test_the_phone_that_was_used_last_keeps_the_seat(host, last):
    phones = {name: host.joined_by(name) for name in ("Ana", "Annie")}
    ok(phones[last].api("PATCH", f"/players/{phones[last].player}", colour="sky"))
    ok(merge(host))
    assert phones.pop(last).view["you"]["player"] == ANA
    refusal(phones.popitem()[1].api("GET"), 401)


@pytest.mark.parametrize(
    "entries",
    [
        [("farkle", {}), ("discard", {})],
        [("leave", {"player": ANNIE}), ("farkle", {}), ("end", {})],
    ],
)
def test_a_match_that_does_not_count_or_that_one_left_at_once_is_no_obstacle(host, entries):
    host.start("farkle")
    for kind, fields in entries:
        host.act(kind, **fields)
    ok(merge(host))
    assert ANNIE not in wins(host)
    assert host.page("/matches/3").is_success


def test_renaming_to_a_past_records_name_offers_the_merge(host):
    ok(host.api("DELETE", f"/players/{ANA}"))
    offer = parsed(host.submit(f"/players/{ANNIE}", **{f"name.{ANNIE}": "ana"}))
    assert "Is Annie the same person?" in offer.text
    host.request("POST", offer.main.form["action"], data={"merge_into": offer.main.button["value"]})
    assert list(ok(host.api("GET", "/history"))["names"].values()).count("Ana") == 1
    assert wins(host) == {ANA: 2, BEN: 0}
