"""Answering for a table's live screens: a whole page, or the regions that a phone lacks."""

import time
from collections.abc import Callable
from typing import get_args

from flask import make_response, request
from markupsafe import Markup
from werkzeug import Response

from companion.engine.game import NOTHING_TYPED, Query
from companion.engine.name_lists import Doubtful, possible_names
from companion.engine.refusals import Refusal, Unavailable
from companion.storage.loading import read_table
from companion.table.codes import NoSuchTable
from companion.table.model import Table
from companion.web.errors import status_of, with_message
from companion.web.identity import token_for
from companion.web.jinja import htmx, render
from companion.web.links import redirect_to, sites
from companion.web.page import Page
from companion.web.play.drawing import Drawing, draw
from companion.web.play.screens import Pane
from companion.web.play.streams import Feed, event

PANES: dict[str, Pane] = {pane: pane for pane in get_args(Pane)}


class LivePage(Page, frozen=True, kw_only=True):
    template = "tables/live.html"
    code: str
    pane: Pane
    screen: Markup
    is_live: bool = True


class TickNamesPage(Page, frozen=True, kw_only=True):
    """A pasted list could not be read for certain."""

    template = "tables/tick_names.html"
    fragment = "tables/to_tick_names.html"
    code: str
    pane: Pane
    text: str
    offered: dict[str, bool]  # and whether each is ticked


class ScreenFeed(Feed[Drawing]):
    """A page's events. Each has the sum of the screen's digests, and the regions that changed."""

    def __init__(self, token: str | None, pane: Pane, shown: str) -> None:
        self._token, self._pane, self._sites = token, pane, sites()
        self._shown = frozenset(shown.split())
        self._drawn: Drawing | None = None

    def view_of(self, table: Table) -> Drawing:
        viewer = table.viewer(self._token)
        drawn = self._drawn = draw(table, viewer, self._pane, self._sites, earlier=self._drawn)
        return drawn

    def event_for(self, view: Drawing) -> bytes:
        shown, self._shown = self._shown, view.digests()
        return event(f"{sum(int(each, 16) for each in self._shown)}\n{view.changes(shown)}")

    def ping(self) -> bytes:
        return event(f"{time.time() * 1000:.0f}", "ping")  # pages set their timers by it


def show(
    table: Table, pane: Pane, token: str | None, typed: Query = NOTHING_TYPED, problem: str = ""
) -> str:
    drawing = draw(table, table.viewer(token), pane, sites(), typed, problem)
    if htmx():
        return drawing.changes(request.headers.get("Shown", "").split())
    return render(LivePage(code=table.code, pane=pane, screen=drawing.html))


def attempt(code: str, change: Callable[[], Table], pane: Pane = "play") -> Response:
    """Make a change, and answer with the screen that it leads to, or with why it was refused."""
    pane = pane_of_form(pane)
    try:
        return changed(change(), pane, token_for(code))
    except Refusal as refusal:
        return refused(code, pane, refusal)


def changed(table: Table, pane: Pane, token: str | None) -> Response:
    if htmx():
        return make_response(show(table, pane, token))
    return redirect_to("tables.screen", code=table.code, pane=pane)


def refused(code: str, pane: Pane, refusal: Refusal) -> Response:
    """The screen as it stands, with the reason, and with what was typed."""
    if isinstance(refusal, NoSuchTable | Unavailable):
        raise refusal
    if isinstance(refusal, Doubtful):
        return ask_which_are_names(code, pane, refusal)
    table, token, status = read_table(code), token_for(code), status_of(refusal)
    if htmx():  # the page still has what was typed
        return with_message(show(table, pane, token), status, refusal.message)
    return make_response(show(table, pane, token, request.form, refusal.message), status)


def ask_which_are_names(code: str, pane: Pane, refusal: Refusal) -> Response:
    """Offer the pieces of a pasted list, to tick."""
    text, is_first_look = request.form.get("names", ""), isinstance(refusal, Doubtful)
    offered = possible_names(text)
    if not is_first_look:
        offered = {piece: piece in request.form.getlist("name") for piece in offered}
    problem = "" if is_first_look else refusal.message
    page = TickNamesPage(code=code, pane=pane, text=text, offered=offered, problem=problem)
    return lead_to(page, code, pane, status_of(refusal))


def lead_to(page: Page, code: str, pane: Pane, status: int) -> Response:
    """Answer with a page of its own. A live screen is sent its fragment, a form that goes there."""
    if htmx():
        return make_response(show(read_table(code), pane, token_for(code)) + render(page))
    return make_response(render(page), status)


def pane_of_form(usual: Pane) -> Pane:
    """The pane that a form is on: its route's usual one, unless its `pane` field says otherwise."""
    return PANES.get(request.form.get("pane", ""), usual)
