"""What every game must do, checked over random legal play under random house rules."""

import copy
import json
import random
import re
from datetime import UTC

import pytest
from bs4 import BeautifulSoup, SoupStrainer

from companion.engine.game import Circumstances, Viewer
from companion.engine.refusals import Refusal
from companion.games import CATALOGUE
from companion.match.model import Match
from companion.match.results import result_of
from companion.match.sheet import log_lines
from companion.table.model import Person, Table
from companion.table.parts import Agenda, Preferences, Showing
from companion.web.forms import nested
from companion.web.history.review import review_page
from companion.web.play.drawing import draw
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
            if not match.state.seats:  # all have left a deal that waits for others
                break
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
            if game.has_sheet and match.timeline.done:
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
        assert_a_total_is_a_sum(at_a_table(match))
    assert buttons > 10
    assert finished
    assert len(accepted) > len(game.actions) / 2


def _shallow(game):
    """Leave out the chain of earlier states, which would make each copy as long as the match."""
    return {} if game.has_sheet else {"slip": None}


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


def assert_a_total_is_a_sum(table):
    review = review_page(table, table.on[-1], Viewer(), UTC)
    for player in review.match.columns if review.total_label == "Total" else ():
        cells = " ".join(
            str(each.text) for row in review.sheet for each in row.cells.get(player, ())
        )
        figures = re.findall(r"-?\d+", cells.replace(",", "").replace("−", "-"))
        assert sum(map(int, figures)) == review.match.scores.get(player, 0)


def assert_undo_then_redo_changes_nothing(match):
    after = match.timeline.add(match.game.read_action({"type": "undo"}))
    after = after.add(match.game.read_action({"type": "redo"}))
    assert (after.state, log_lines(after)) == (match.state, log_lines(match.timeline))


def at_a_table(match):
    start, timeline = match.start.state, match.timeline
    people = range(1, max(*match.state.seats, *start.seats) + 2)
    return Table(
        id=0,
        code="KWQ7TB",
        version=random.getrandbits(60),
        agenda=Agenda(started=1, on=(Showing(1),)),
        preferences=Preferences(hints=True),
        everyone={seat: Person(seat, f"P{seat}", seat) for seat in people},
        matches={
            1: Match(
                number=1,
                began_with=match.options,
                seats=start.seats,
                first=1,
                started_at=0,
                timeline=timeline,
                result=result_of(timeline),
            )
        },
    )


def press_every_button(match, viewer):
    """Draw the real screen, and send each button that is offered and needs nothing typed."""
    html = draw(at_a_table(match), viewer, "play", ["http://t"]).html
    assert not re.findall(".{0,40}\x02.{0,20}", html), "a seat was left without its name"
    page = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("form"))
    offered = page.select(
        "button[name=do]:not([disabled], [aria-disabled], [data-default], [data-needs-input])"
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
