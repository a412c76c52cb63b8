"""A match with no table, database or web around it."""

import random

import pytest
from msgspec import to_builtins

from companion.engine.game import Circumstances, Viewer, store_action
from companion.engine.refusals import Refusal
from companion.engine.words import fill_in
from companion.games import CATALOGUE
from companion.match.timeline import Timeline
from tests.support.phone import NAMES

HOST = Viewer(host=True)


def spell_out(sentence):
    return fill_in(sentence, lambda player: NAMES[player - 1])


def plain(value):
    return to_builtins(value, enc_hook=str)


class Match:
    def __init__(self, slug, players=3, *, first=1, **options):
        self.game, seats = CATALOGUE[slug], tuple(range(1, players + 1))
        self.asked, self.phoneless = self.game.rules.read(options), frozenset(seats)
        self.options, self.shuffle = self.game.settle(self.asked, players), random.Random(1).shuffle
        self.start = Timeline.begin(self.game, self.options, seats, first)
        self.timeline, self.stored, self.now = self.start, [], 1000

    def do(self, kind, /, by=HOST, **fields):
        return self.add(self.game.read_action({"type": kind, **fields}), by)

    def add(self, action, by=HOST):
        given = Circumstances(by, self.now, self.phoneless, self.shuffle, self.asked)
        action = self.timeline.admit(action, given)
        self.timeline = self.timeline.add(action)
        self.stored.append(store_action(action))
        return self

    def each(self, kind, field, *values):
        for value in values:
            self.do(kind, **{field: value})
        return self

    def refused(self, kind, /, **fields):
        with pytest.raises(Refusal) as caught:
            self.do(kind, **fields)
        return spell_out(caught.value.message)

    def allows(self, kind, /, **fields):
        try:
            self.do(kind, **fields)
        except Refusal:
            return False
        return True

    def seen_by(self, player):
        return self.shown_to(Viewer(player))

    def shown_to(self, viewer):
        return plain(self.game.view(self.state, viewer, self.phoneless))

    @property
    def state(self):
        return self.timeline.state

    @property
    def view(self):
        return self.shown_to(HOST)

    @property
    def scores(self):
        return list(self.state.scores.values())

    @property
    def winners(self):
        return list(self.state.outcome.winners) if self.state.outcome else None

    @property
    def said(self):
        return spell_out(self.state.said)

    @property
    def hint(self):
        return spell_out(self.game.hint(self.state, {}))


def check(slug, hand, against="", **options):
    game = CATALOGUE[slug]
    return plain(game.checker.judge(game.rules.read(options), hand, against))
