"""Drawing a table's live screens. A page, an htmx reply and the stream all carry the same HTML."""

import threading
import zlib
from contextlib import suppress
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


class _Shared(NamedTuple):
    html: bytes  # half the size of text that has a curly quote in it
    digest: int


class _Drawn(NamedTuple):
    lock: threading.Lock
    screens: LRUCache[tuple[object, ...], _Shared]


def install(app: Flask) -> None:
    app.extensions["screens"] = _Drawn(
        threading.Lock(), LRUCache(1_000_000, lambda shared: len(shared.html))
    )


class Drawing(NamedTuple):
    own: bytes  # one line, which says whose phone this is
    shared: bytes


def draw(
    table: Table, you: You, pane: Pane, sites: list[str], typed: Query = NOTHING_TYPED
) -> Markup:
    return Markup(b"\n".join(drawing(table, you, pane, sites, typed)).decode())


def drawing(
    table: Table, you: You, pane: Pane, sites: list[str], typed: Query = NOTHING_TYPED
) -> Drawing:
    """Phones that are shown the same thing share one drawing of it."""
    shown_to, drawn = audience(table, you, pane), _drawn()
    key = (table.id, table.version, shown_to, pane, root(), *sites)
    with drawn.lock:
        shared = None if typed else drawn.screens.get(key)
    if shared is None:
        html = render(screen_for(table, shown_to, pane, sites, typed)).encode()
        shared = _Shared(html, zlib.crc32(html))
        if not typed:
            with drawn.lock, suppress(ValueError):  # one that is too large is not kept
                drawn.screens[key] = shared
    player = you.player if pane != "screen" else None
    own = f'data-player="{player or ""}" data-asking="{you.asking_for or ""}"'
    own += " data-host" * (you.host and pane != "screen")
    digest = zlib.crc32(own.encode(), shared.digest)
    return Drawing(f"{_opening(digest)} {own} hidden></i>".encode(), shared.html)


def has_digest(screen: Drawing, digest: str) -> bool:
    """Whether a screen is the one that a phone says it is showing."""
    return screen.own.startswith(_opening(digest).encode())


def _opening(digest: object) -> str:
    return f'<i id="you" data-digest="{digest}"'


def forget() -> None:
    with _drawn().lock:
        _drawn().screens.clear()


def _drawn() -> _Drawn:
    drawn: _Drawn = current_app.extensions["screens"]
    return drawn
