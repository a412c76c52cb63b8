"""Answering for a table's live screens: a whole page, or for htmx the screen alone."""

from collections.abc import Callable, Mapping

from flask import make_response, redirect, render_template, request
from werkzeug import Response

from companion.engine.refusals import Refusal, Unavailable
from companion.services.reading import NoSuchTable, read_table
from companion.services.snapshot import Table
from companion.services.views import identify
from companion.web.errors import status_of, with_message
from companion.web.identity import addresses, token_for
from companion.web.jinja import htmx
from companion.web.live.screens import PANES, draw


def show(
    table: Table, pane: str, token: str | None, typed: Mapping[str, str] = {}, problem: str = ""
) -> str:
    screen = draw(table, identify(table, token), pane, addresses(), typed)
    if htmx():
        return screen
    return render_template(
        "tables/live.html",
        code=table.code,
        path=f"/t/{table.code}{PANES[pane]}",
        pane=pane,
        screen=screen,
        problem=problem,
    )


def changed(table: Table, pane: str, token: str | None) -> Response:
    if htmx():
        return make_response(show(table, pane, token))
    return redirect(f"/t/{table.code}{PANES[pane]}", 303)


def refused(code: str, pane: str, refusal: Refusal) -> Response:
    """The screen as it stands, with the reason, and with what was typed."""
    if isinstance(refusal, NoSuchTable | Unavailable):
        raise refusal
    table, token, status = read_table(code), token_for(code), status_of(refusal)
    if htmx():  # the page still has what was typed
        return with_message(show(table, pane, token), status, refusal.message)
    return make_response(show(table, pane, token, request.form, refusal.message), status)


def pane_of_form(usual: str) -> str:
    """A form on another pane than its route's says so in its `pane` field."""
    return request.form["pane"] if request.form.get("pane") in PANES else usual


def attempt(code: str, change: Callable[[str | None], Table], pane: str = "play") -> Response:
    """Make a change as this phone."""
    token, pane = token_for(code), pane_of_form(pane)
    try:
        table = change(token)
    except Refusal as refusal:
        return refused(code, pane, refusal)
    return changed(table, pane, token)
