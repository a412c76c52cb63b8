"""A long match is read from a checkpoint, and gives what its whole log would."""

import pickle
import random

import pytest
from sqlalchemy import update

from companion.games import CATALOGUE
from companion.storage.cache import Snapshots
from companion.storage.loading import read_table
from companion.storage.models import CheckpointRow, db
from tests.support.match import Match
from tests.support.phone import NAMES, Phone
from tests.support.random_play import random_action


@pytest.fixture(autouse=True)
def _every_ten(monkeypatch):
    monkeypatch.setattr("companion.match.timeline.CHECKPOINT_EVERY", 10)


@pytest.fixture
def long_match(host):
    host.start("farkle", target=10**6)
    for _ in range(90):
        host.act("bank", points=50)
    return host


def held_after_a_restart(app, phone):
    app.extensions["snapshots"] = Snapshots()
    with app.app_context():
        return len(list(read_table(phone.code).on[-1].timeline.backwards()))


def test_only_the_latest_states_are_replayed_or_kept(app, long_match):
    with app.app_context():
        assert len(list(read_table(long_match.code).on[-1].timeline.backwards())) == 20
    assert held_after_a_restart(app, long_match) == 20
    assert long_match.match["scores"] == dict.fromkeys("123", 1500)


def test_a_correction_and_an_undo_reach_back_past_them(app, long_match):
    long_match.act("amend", entry=1, action={"type": "bank", "points": 550})
    held_after_a_restart(app, long_match)
    assert long_match.match["scores"]["1"] == 2000
    for _ in range(61):
        long_match.act("undo")
    held_after_a_restart(app, long_match)
    assert long_match.match["scores"] == dict.fromkeys("123", 500)


@pytest.mark.parametrize(
    "spoilt", [{"made_by": "another release"}, {"content": pickle.dumps(print)}, {"content": b"?"}]
)
def test_one_that_cannot_be_trusted_is_passed_over(app, long_match, spoilt):
    before = long_match.match["scores"]
    with app.app_context():
        db.session.execute(update(CheckpointRow).values(spoilt))
        db.session.commit()
    assert (held_after_a_restart(app, long_match), long_match.match["scores"]) == (90, before)
    long_match.act("farkle")
    assert held_after_a_restart(app, long_match) < 30


@pytest.mark.thorough
@pytest.mark.parametrize("slug", [slug for slug, game in CATALOGUE.items() if game.has_sheet])
def test_random_play_with_restarts_keeps_step_with_one_whole_log(app, http, monkeypatch, slug):
    monkeypatch.setattr("companion.match.timeline.CHECKPOINT_EVERY", 2)
    size, rng = min(CATALOGUE[slug].about.most or 4, 4), random.Random(slug)
    host, model = Phone.host(http, NAMES[:size]), Match(slug, size)
    host.start(slug)
    for _ in range(120):
        action = random_action(model, rng) if not model.winners else {"type": "undo"}
        if host.api("POST", "/actions", **action).is_success:
            model.add(model.game.read_action(action))
        if rng.random() < 0.3:
            held_after_a_restart(app, host)
        assert list(host.match["scores"].values()) == model.scores
