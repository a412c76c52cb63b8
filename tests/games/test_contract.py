"""What every game must do, checked over random legal play under random house rules."""

import copy
import json
import random
import re

import pytest
from bs4 import BeautifulSoup

from companion.engine.game import Circumstances, Viewer
from companion.engine.refusals import Refusal
from companion.engine.sheet import log_lines
from companion.games import CATALOGUE
from companion.services import snapshot
from companion.services.history import review
from companion.services.results import result_of
from companion.services.views import You
from companion.web.forms import nested
from companion.web.live.screens import draw
from tests.support.match import HOST
from tests.support.random_play import random_action, random_match

MATCHES, TRIES = 12, 150


@pytest.mark.parametrize("slug", CATALOGUE)
def test_the_contract(slug, app):
    game, accepted, buttons, finished = CATALOGUE[slug], set(), 0, 0
    for seed in range(MATCHES):
        rng = random.Random(seed)
        match = random_match(game, rng)
        given = Circumstances(HOST, 0, frozenset(), rng.shuffle, match.asked)
        if opening := game.opening(match.state, given):
            match.add(opening)
        for _ in range(TRIES):
            viewer = rng.choice([HOST, Viewer(rng.choice(match.state.seats))])
            action, before = random_action(match, rng), match.timeline
            state_before = copy.deepcopy(before.state.but(**_shallow(game)))
            try:
                match.add(game.read_action(action), viewer)
            except Refusal:
                assert match.timeline is before
                continue
            finally:
                assert before.state.but(**_shallow(game)) == state_before
            accepted.add(action["type"])
            assert_conserved(match)
            if not game.secret and match.timeline.done:
                assert_undo_then_redo_changes_nothing(match)
            if rng.random() < 0.3 or match.state.outcome:
                with app.app_context():
                    buttons += press_every_button(match, viewer)
        if not match.state.outcome:
            match.do("end")
        finished += bool(match.winners)
        assert set(match.winners) <= set(match.state.seats)
        replayed = match.start.replay(json.loads(json.dumps(match.stored)))
        assert (replayed.state, replayed.broken_at) == (match.state, None)
        assert log_lines(replayed) == log_lines(match.timeline)
        assert not set(match.winners) & match.state.left
        assert_a_total_is_a_sum(review(as_stored(match)), match.state.scores)
    assert buttons > 10
    assert finished
    assert len(accepted) > len(game.actions) / 2


def _shallow(game):
    """Leave out the chain of earlier states, which would make each copy as long as the match."""
    return {"before_slip": None} if game.secret else {}


def assert_conserved(match):
    state, view, slug = match.state, match.view, match.game.about.slug
    if slug == "i-doubt-it":
        recounted = any(entry["type"] in ("count", "amend") for entry in match.stored)
        total = sum(match.scores) + view["pile"] + view["uncounted"] * recounted
        assert total == 52 * match.options.decks
        assert min(match.scores) >= 0
    if slug == "pusoy-dos":
        assert sum(state.cards_left.values()) + len(state.played) == 13 * len(state.cards_left)
    if slug == "tonk" and match.options.scoring == "chips":
        assert sum(match.scores) == 0
        assert sum(each["amount"] for each in view["payments"]) == sum(map(abs, match.scores)) / 2
    if state.turn:
        assert state.turn in state.playing


def assert_a_total_is_a_sum(review, scores):
    for player, score in scores.items() if review["total_label"] == "Total" else ():
        cells = " ".join(row["cells"].get(player, "") for row in review["sheet"])
        figures = re.findall(r"-?\d+", cells.replace(",", "").replace("−", "-"))
        assert sum(map(int, figures)) == score


def assert_undo_then_redo_changes_nothing(match):
    after = match.timeline.add(match.game.read_action({"type": "undo"}))
    after = after.add(match.game.read_action({"type": "redo"}))
    assert (after.state, log_lines(after)) == (match.state, log_lines(match.timeline))


def as_stored(match):
    return snapshot.Match(1, 1, match.options, 1, match.timeline, result_of(match.timeline))


def press_every_button(match, viewer):
    """Draw the real screen, and send each button that is offered and needs nothing typed."""
    people = range(1, max(*match.state.seats, *match.start.state.seats) + 2)
    table = snapshot.Table(
        id=0,
        code="KWQ7TB",
        version=random.getrandbits(60),
        matches_started=1,
        setup=snapshot.Setup(hints=True),
        everyone={seat: snapshot.Person(seat, f"P{seat}", False) for seat in people},
        phones={},
        match=as_stored(match),
    )
    page = BeautifulSoup(draw(table, You(*viewer, True, True), "play", ["http://t"]), "html.parser")
    offered = page.select(
        "button[name=do]:not([disabled], [aria-disabled], [hidden], [data-needs-input])"
    )
    offered = [button for button in offered if not button.find_parent("noscript")]
    for button in offered:
        form = button.find_parent("form")
        chosen = {field["name"]: field.get("value", "") for field in form.select("[checked][name]")}
        chosen |= {menu["name"]: menu.option["value"] for menu in form.select("select")}
        action = match.game.read_action(json.loads(button["value"]), nested(chosen))
        trial = copy.copy(match)
        trial.stored = []
        trial.add(action, viewer)
    return len(offered)
