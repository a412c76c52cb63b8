"""Answering for a table's live screens: a whole page, or for htmx the screen alone."""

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
from companion.views.page import Page
from companion.views.screens import Pane
from companion.views.you import identify
from companion.web.errors import status_of, with_message
from companion.web.identity import token_for
from companion.web.jinja import htmx, render
from companion.web.links import redirect_to, sites
from companion.web.live.screens import draw

PANES: dict[str, Pane] = {pane: pane for pane in get_args(Pane)}


class LivePage(Page, frozen=True, kw_only=True):
    template = "tables/live.html"
    code: str
    pane: Pane
    screen: Markup


class TickNamesPage(Page, frozen=True, kw_only=True):
    """A pasted list could not be read for certain."""

    template = "tables/tick_names.html"
    fragment = "tables/to_tick_names.html"
    code: str
    pane: Pane
    text: str
    offered: dict[str, bool]  # and whether each is ticked


def show(
    table: Table, pane: Pane, token: str | None, typed: Query = NOTHING_TYPED, problem: str = ""
) -> str:
    screen = draw(table, identify(table, token), pane, sites(), typed)
    if htmx():
        return screen
    return render(LivePage(code=table.code, pane=pane, screen=screen, problem=problem))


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
    """It is a page of its own, so a live screen is sent a form that leads there."""
    text, is_first_look = request.form.get("names", ""), isinstance(refusal, Doubtful)
    offered = possible_names(text)
    if not is_first_look:
        offered = {piece: piece in request.form.getlist("name") for piece in offered}
    problem = "" if is_first_look else refusal.message
    page = render(TickNamesPage(code=code, pane=pane, text=text, offered=offered, problem=problem))
    if htmx():
        return make_response(show(read_table(code), pane, token_for(code)) + Markup(page))
    return make_response(page, status_of(refusal))


def pane_of_form(usual: Pane) -> Pane:
    """A form on another pane than its route's says so in its `pane` field."""
    return PANES.get(request.form.get("pane", ""), usual)


def attempt(code: str, change: Callable[[str | None], Table], pane: Pane = "play") -> Response:
    """Make a change as this phone."""
    token, pane = token_for(code), pane_of_form(pane)
    try:
        table = change(token)
    except Refusal as refusal:
        return refused(code, pane, refusal)
    return changed(table, pane, token)
