"""Undo, redo, corrections, and the table overruling the app."""

import random

import pytest

from companion.match import timeline
from companion.match.sheet import log_lines, sheet_rows
from tests.support.match import Match


@pytest.fixture
def match():
    return Match("farkle").each("bank", "points", 500, 300, 200)


def test_undo_and_redo_walk_the_log_without_erasing_it(match):
    assert match.do("undo").do("undo").scores == [500, 0, 0]
    assert match.do("redo").scores == [500, 300, 0]
    assert match.timeline.length == 6
    assert [line.entry for line in log_lines(match.timeline)] == [1, 2]


def test_a_new_entry_clears_redo(match):
    assert "nothing to redo" in match.do("undo").do("farkle").refused("redo")
    assert "nothing to undo" in Match("farkle").refused("undo")


def test_a_correction_replays_what_followed_and_can_be_undone(match):
    assert match.do("amend", entry=1, action={"type": "farkle"}).scores == [0, 300, 200]
    assert [line.amended for line in log_lines(match.timeline)] == [True, False, False]
    assert match.do("undo").scores == [500, 300, 200]


@pytest.mark.parametrize(
    "action", [None, {"type": "keep", "dice": [1]}, {"type": "bank", "points": 10_000}]
)
def test_a_correction_that_breaks_a_later_entry_names_it_and_can_rewind(match, action):
    message = match.refused("amend", entry=1, action=action)
    assert "a later entry (Ben banked 300)" in message
    assert match.do("amend", entry=1, action=action, rewind=True).scores[1:] == [0, 0]
    assert match.do("undo").scores == [500, 300, 200]


def test_only_an_entry_that_stands_can_be_corrected(match):
    assert "not on the sheet" in match.do("undo").refused("amend", entry=3, action=None)
    assert "happened at the table" in match.refused("amend", entry=1, action={"type": "undo"})


def test_corrections_cannot_make_a_replay_endless(match, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_MOMENTS", 7)
    match.do("amend", entry=1, action={"type": "farkle"})
    assert "too many corrections" in match.refused("amend", entry=1, action={"type": "farkle"})


def test_adjustments_go_on_the_sheet(match):
    match.do("adjust", player=2, points="100", subtract=True, note="miscounted")
    assert match.said == "Ben’s score was adjusted by −100 (miscounted)"
    cells = sheet_rows(match.timeline)[0].cells
    assert [[str(each.text) for each in cells[p]] for p in (1, 2, 3)] == [
        ["500"],
        ["300", "−100"],
        ["200"],
    ]
    assert match.do("adjust", player=3, points=9800).winners == [3]


def test_people_come_and_go_and_play_out_of_order(match):
    assert match.do("keep", dice="1").do("turn", player=3).view["turn_points"] == 0
    assert match.do("enter", player=4).do("farkle").state.turn == 4
    assert match.do("leave", player=4).state.turn == 1
    assert "Dev is not playing" in match.refused("turn", player=4)
    assert match.do("leave", player=1).do("leave", player=2).winners == [3]


def test_ending_early_crowns_the_leader_only_where_there_is_one(match):
    assert match.do("end").winners == [1]
    assert "over" in match.refused("farkle")
    assert match.do("undo").winners is None
    assert Match("farkle").do("end").winners == []
    assert Match("spoons").do("miss", player=1).do("end").winners == []
    assert Match("beetle").do("roll", die=1).do("end").winners == []
    assert Match("beetle", rounds=0).do("roll", die=1).do("end").winners == [1]


def test_a_log_that_no_longer_replays_goes_on_from_its_last_good_entry(match):
    stored = [match.stored[0], {"type": "keep", "dice": [2], "player": 2}, match.stored[2]]
    broken = match.start.replay(stored)
    assert (broken.broken_at, broken.length, broken.state.scores[3]) == (2, 3, 0)
    resumed = match.start.replay([*stored, {"type": "resume", "entry": 2}, match.stored[1]])
    assert (resumed.broken_at, resumed.state.scores) == (None, {1: 500, 2: 300, 3: 0})


def test_the_longest_match_replays_and_is_freed_without_recursion():
    start = Match("farkle").start
    replayed = start.replay([{"type": "farkle"}] * 20_000)
    assert [row.label for row in sheet_rows(replayed, 2)] == ["6666", "6667"]
    del replayed


@pytest.mark.parametrize("seed", range(20))
def test_undo_and_redo_walk_back_and_forth_through_every_state_there_was(seed):
    rng, match = random.Random(seed), Match("farkle", 3, target=2000)

    def sheet():
        return match.state, [(m.entry, m.action, m.amended) for m in match.timeline.moments()]

    sheets = [sheet()]
    for _ in range(60):
        points, entry = 50 * rng.randint(1, 30), rng.randint(1, match.timeline.length + 1)
        action = rng.choice([{"type": "bank", "points": points}, None])
        kind, fields = rng.choice(
            [
                ("bank", {"points": points}),
                ("amend", {"entry": entry, "action": action, "rewind": True}),
            ]
        )
        if match.allows(kind, **fields):
            sheets.append(sheet())
    assert [match.do("undo") and sheet() for _ in sheets[1:]] == sheets[-2::-1]
    assert [match.do("redo") and sheet() for _ in sheets[1:]] == sheets[1:]
