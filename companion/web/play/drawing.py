"""Drawing a table's live screen, once for all the phones that are shown the same."""

import threading
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cachetools import LRUCache
from flask import Flask, current_app
from markupsafe import Markup
from msgspec import structs

from companion.engine.game import NOTHING_TYPED, Query, Viewer
from companion.engine.language import spoken
from companion.table.looking import look_of
from companion.table.model import Table
from companion.web.jinja import render_marked
from companion.web.links import root
from companion.web.play.screens import Pane, Screen, screen_for, stand_in
from companion.web.regions import Region, digest_of, read_regions

_CHARACTERS_KEPT = 300_000  # a drawing is shared only until the table next changes
_lock = threading.Lock()


@dataclass(frozen=True)
class Drawing:
    you: Region  # says whose phone this is; the rest may be shared
    screen: Region
    source: Screen = field(compare=False)

    @property
    def html(self) -> Markup:
        return Markup(self.you.html + self.screen.html)

    def digests(self) -> frozenset[str]:
        return frozenset([self.you.digest, *self.screen.digests()])

    def changes(self, shown: Collection[str]) -> str:
        return self.you.changes(shown) + self.screen.changes(shown)


def install(app: Flask) -> None:
    app.extensions["drawn"] = LRUCache(_CHARACTERS_KEPT, lambda drawing: len(drawing.screen.html))


def draw(
    table: Table,
    viewer: Viewer,
    pane: Pane,
    sites: list[str],
    typed: Query = NOTHING_TYPED,
    problem: str = "",
    earlier: Drawing | None = None,
) -> Drawing:
    """Draw a pane as a viewer sees it, with what they have typed and not yet sent.

    An `earlier` drawing stands if nothing on it has changed, as after an entry in another match.
    """
    viewer = Viewer() if pane == "screen" else viewer
    look, drawn = look_of(table, viewer), current_app.extensions["drawn"]
    shown_to = stand_in(table, viewer, look, pane)
    key = (table.id, table.version, shown_to, look, pane, root(), spoken().code, *sites)
    with _lock:
        shared: Drawing | None = None if typed or problem else drawn.get(key)
    if shared:
        return replace(shared, you=_you(viewer))
    source = structs.replace(screen_for(table, shown_to, look, pane, sites, typed), problem=problem)
    if earlier and earlier.source == source:
        drawing = replace(earlier, you=_you(viewer))
    else:
        drawing = Drawing(
            _you(viewer), read_regions(render_marked(source), source.view.step), source
        )
    if not (typed or problem):
        with _lock, suppress(ValueError):  # one that is too large is not kept
            drawn[key] = drawing
    return drawing


def _you(viewer: Viewer) -> Region:
    seat = f'data-player="{viewer.player or ""}" data-asking="{viewer.asking_for or ""}"'
    digest = digest_of(seat := seat + " data-host" * viewer.host)
    return Region("you", digest, f'<i id="you" data-drawn="{digest}" {seat} hidden></i>')
