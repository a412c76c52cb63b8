"""Drawing a table's live screens. A page, an htmx reply and the stream all carry the same HTML."""

import threading
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from cachetools import LRUCache
from flask import Flask, current_app
from markupsafe import Markup

from companion.engine.game import View
from companion.engine.sheet import sheet_rows
from companion.games import CATALOGUE
from companion.services.snapshot import Person, Table
from companion.services.views import You, table_view
from companion.web.jinja import isolated

PANES = {"play": "", "people": "/people", "screen": "/screen"}  # with the end of each one's path

_SHORT_NAME = 14
_LOG_LINES = 4
_SHEET_ROWS = 6


class _Drawn(NamedTuple):
    lock: threading.Lock
    html: LRUCache[tuple[object, ...], str]


def install(app: Flask) -> None:
    app.extensions["screens"] = _Drawn(threading.Lock(), LRUCache(2_000_000, len))


def draw(
    table: Table, you: You, pane: str, sites: list[str], typed: Mapping[str, str] = {}
) -> Markup:
    """Phones that are shown the same thing share one drawing of it."""
    if pane == "screen":
        you = You()
    audience, drawn = _audience(table, you, pane), current_app.extensions["screens"]
    key = (table.id, table.version, audience, pane, *sites)
    with drawn.lock:
        html = None if typed else drawn.html.get(key)
    if html is None:
        html = _render(table, audience, pane, sites, typed)
        if not typed:
            with drawn.lock:
                drawn.html[key] = html
    return Markup(f'<i id="you" hidden data-player="{you.player or ""}"></i>{html}')


def names_at(table: Table) -> dict[int, str]:
    return {person.id: isolated(person.name) for person in table.everyone.values()}


def page_view(table: Table, you: You, site: str, **details: Any) -> View:
    """The API's view, with names that fit a phone's sentences and are safe beside numbers."""
    names = _short_names(tuple(table.everyone.values()))
    view = table_view(table, you, site, name_of=names.__getitem__, **details)
    return view | {"names": names, "step": table.step}


@lru_cache(maxsize=512)
def _short_names(people: tuple[Person, ...]) -> dict[int, str]:
    beginnings = Counter(person.name[:_SHORT_NAME] for person in people)

    def short(name: str) -> str:
        stays_whole = len(name) <= _SHORT_NAME + 2 or beginnings[name[:_SHORT_NAME]] > 1
        return name if stays_whole else f"{name[:_SHORT_NAME].rstrip()}…"

    return {person.id: isolated(short(person.name)) for person in people}


def _audience(table: Table, you: You, pane: str) -> You:
    """While a game without secrets is played, it only matters what a phone may do."""
    match = table.in_play
    if match and not match.game.secret and pane == "play":
        host = you.host and table.may_take_back_match
        return You(host=host, at_table=you.at_table, may_enter=you.may_enter)
    return you


def _render(table: Table, you: You, pane: str, sites: list[str], typed: Mapping[str, str]) -> str:
    view = page_view(table, you, sites[0], draft=typed, log=_LOG_LINES)
    match, lobby = view["match"], view["lobby"]
    context = {"view": view, "names": view["names"], "pane": pane, "typed": typed}
    if you.host and table.host_is_away:  # or the table's page would serve whoever has the phone
        pane = context["pane"] = "play"
    if pane == "people":
        template = "tables/people.html"
    elif lobby or not table.match:
        template = "tables/lobby.html"
        context |= {"game": lobby and CATALOGUE[lobby["game"]], "other_sites": sites[1:]}
    else:
        template = f"games/{match['game']}/play.html"
        context |= {
            "game": table.match.game,
            "match": match,
            "state": match["state"],
            "options": match["options"],
            "sheet": sheet_rows(table.match.timeline, _SHEET_ROWS),
        }
    return current_app.jinja_env.get_template(template).render(context)
