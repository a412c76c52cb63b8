"""A table with no database or web around it."""

import random

import pytest

from companion.engine.game import Viewer
from companion.engine.refusals import Refusal
from companion.table import entering, people, seats, starting
from companion.table.codes import hashed
from companion.table.model import Outside, Table

HOST = Viewer(host=True)
OUTSIDE = Outside(1000, random.Random(1).shuffle)


def table_of(*names, phones=()):
    """The host's token is "host", and everyone else's is their name."""
    table = people.with_names(Table(1, "KWQ7TB", phones={hashed("host"): HOST}), names)
    for name in phones:
        table = seats.join(table, name, name, OUTSIDE)
    return table


def started(table, game, first=None, outside=OUTSIDE, **options):
    wanted = starting.Start(game, options, first=first)
    return starting.start(table, table.sender("host"), wanted, outside)


def entered(table, token, kind, /, **fields):
    sent = entering.read_sent({"type": kind, **fields})
    return entering.enter(table, table.sender(token), table.on[-1].number, sent, OUTSIDE)


def refused(decision, *arguments, **keywords):
    """The kind of the refusal, and its sentence."""
    with pytest.raises(Refusal) as caught:
        decision(*arguments, **keywords)
    return f"{caught.value.code}: {caught.value.message}"
