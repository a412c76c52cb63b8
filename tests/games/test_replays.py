"""A match recorded in tests/replays/ is a test. Each was scored from the rules, not by the app."""

import json
from pathlib import Path

import pytest

from companion.games import CATALOGUE
from tests.support.phone import NAMES, Phone, ok

RECORDINGS = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parents[1] / "replays").glob("*.json"))
}


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_recorded_match_has_its_outcome(name, http):
    recording = RECORDINGS[name]
    host = Phone.host(http, NAMES[: recording["players"]])
    host.start(recording["game"], **recording["options"])
    for action in recording["actions"]:
        ok(host.api("POST", "/actions", **action))
    for match in (host.match, host.history[0]):
        assert list(match["scores"].values()) == recording["scores"]
        assert match["winners"] == recording["winners"]
    assert host.page("/matches/1").status_code == 200


def test_every_game_has_a_recording():
    assert {recording["game"] for recording in RECORDINGS.values()} == set(CATALOGUE)
