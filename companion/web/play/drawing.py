"""Drawing a table's live screen, once for all the phones that are shown the same."""

import threading
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache
from flask import Flask, current_app
from markupsafe import Markup
from msgspec.structs import replace

from companion.engine.game import NOTHING_TYPED, Query, Viewer
from companion.table.model import Table
from companion.web.jinja import render_marked
from companion.web.links import root
from companion.web.play.screens import Pane, screen_for, stand_in
from companion.web.regions import Region, digest_of, read_regions

_CHARACTERS_KEPT = 1_000_000
_lock = threading.Lock()


class Drawing(NamedTuple):
    you: Region  # says whose phone this is; the rest may be shared
    screen: Region

    @property
    def html(self) -> Markup:
        return Markup(self.you.html + self.screen.html)

    def digests(self) -> frozenset[str]:
        return frozenset([self.you.digest, *self.screen.digests()])

    def changes(self, shown: Collection[str]) -> str:
        return self.you.changes(shown) + self.screen.changes(shown)


def install(app: Flask) -> None:
    app.extensions["drawn"] = LRUCache(_CHARACTERS_KEPT, lambda screen: len(screen.html))


def draw(
    table: Table,
    viewer: Viewer,
    pane: Pane,
    sites: list[str],
    typed: Query = NOTHING_TYPED,
    problem: str = "",
) -> Drawing:
    """Draw a pane as a viewer sees it, with what they have typed and not yet sent."""
    shown_to, drawn = stand_in(table, viewer, pane), current_app.extensions["drawn"]
    key = (table.id, table.version, shown_to, pane, root(), *sites)
    with _lock:
        screen = None if typed or problem else drawn.get(key)
    if screen is None:
        marked = render_marked(
            replace(screen_for(table, shown_to, pane, sites, typed), problem=problem)
        )
        screen = read_regions(marked, table.step)
        if not (typed or problem):
            with _lock, suppress(ValueError):  # one that is too large is not kept
                drawn[key] = screen
    return Drawing(_you(Viewer() if pane == "screen" else viewer), screen)


def _you(viewer: Viewer) -> Region:
    seat = f'data-player="{viewer.player or ""}" data-asking="{viewer.asking_for or ""}"'
    digest = digest_of(seat := seat + " data-host" * viewer.host)
    return Region("you", digest, f'<i id="you" data-drawn="{digest}" {seat} hidden></i>')
