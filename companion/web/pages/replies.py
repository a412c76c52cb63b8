"""Answering for a table's live screens: a whole page, or for htmx the screen alone."""

from collections.abc import Callable
from typing import get_args

from flask import make_response, request
from markupsafe import Markup
from werkzeug import Response

from companion.engine.game import NOTHING_TYPED, Query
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
    table, token, status = read_table(code), token_for(code), status_of(refusal)
    if htmx():  # the page still has what was typed
        return with_message(show(table, pane, token), status, refusal.message)
    return make_response(show(table, pane, token, request.form, refusal.message), status)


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
