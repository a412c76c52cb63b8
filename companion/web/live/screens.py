"""Drawing a table's live screens. A page, an htmx reply and the stream all carry the same HTML."""

import threading
import zlib
from typing import NamedTuple

from cachetools import LRUCache
from flask import Flask, current_app
from markupsafe import Markup

from companion.engine.game import NOTHING_TYPED, Query
from companion.table.model import Table
from companion.views.screens import Pane, audience, screen_for
from companion.views.you import You
from companion.web.jinja import render
from companion.web.links import root


class _Drawn(NamedTuple):
    lock: threading.Lock
    html: LRUCache[tuple[object, ...], str]


def install(app: Flask) -> None:
    app.extensions["screens"] = _Drawn(threading.Lock(), LRUCache(2_000_000, len))


class Drawing(NamedTuple):
    own: str  # one line, which says whose phone this is
    shared: str


def draw(
    table: Table, you: You, pane: Pane, sites: list[str], typed: Query = NOTHING_TYPED
) -> Markup:
    return Markup("\n".join(drawing(table, you, pane, sites, typed)))


def drawing(
    table: Table, you: You, pane: Pane, sites: list[str], typed: Query = NOTHING_TYPED
) -> Drawing:
    """Phones that are shown the same thing share one drawing of it."""
    shown_to, drawn = audience(table, you, pane), _drawn()
    key = (table.id, table.version, shown_to, pane, root(), *sites)
    with drawn.lock:
        html = None if typed else drawn.html.get(key)
    if html is None:
        html = render(screen_for(table, shown_to, pane, sites, typed))
        if not typed:
            with drawn.lock:
                drawn.html[key] = html
    player = you.player if pane != "screen" else None
    own = f'data-player="{player or ""}" data-asking="{you.asking_for or ""}"'
    own += " data-host" * (you.host and pane != "screen")
    digest = zlib.crc32(f"{own} {html}".encode())
    return Drawing(f"{_opening(digest)} {own} hidden></i>", html)


def has_digest(screen: Drawing, digest: str) -> bool:
    """Whether a screen is the one that a phone says it is showing."""
    return screen.own.startswith(_opening(digest))


def _opening(digest: object) -> str:
    return f'<i id="you" data-digest="{digest}"'


def forget() -> None:
    with _drawn().lock:
        _drawn().html.clear()


def _drawn() -> _Drawn:
    drawn: _Drawn = current_app.extensions["screens"]
    return drawn
