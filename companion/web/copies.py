"""Opening a copy in a browser. The file is sent each time, so nothing waits on the server."""

from flask import Flask, request

from companion.engine.refusals import TooLarge
from companion.engine.words import Words
from companion.storage.backup import keep_before_restore
from companion.storage.copies.adding import add, offers_of
from companion.storage.copies.opening import LARGEST_COPY, TOO_LARGE, open_upload
from companion.storage.copies.planning import Addition
from companion.storage.copies.telling import describe
from companion.storage.listing import Listed, recent_tables
from companion.table.model import Table
from companion.web.jinja import render
from companion.web.links import settings
from companion.web.page import Page


class OfferPage(Page, frozen=True, kw_only=True):
    template = "copies/offer.html"
    lines: list[Words]
    is_done: bool
    changes_anything: bool
    theirs: list[Table]
    ours: list[Listed]
    only: str
    into: str


def install(app: Flask) -> None:
    app.jinja_env.globals["LARGEST_COPY"] = LARGEST_COPY
    app.before_request(_make_room)


def look_or_add() -> tuple[str, list[Addition]]:
    """Say what the copy in the request would add, or with `add`, add it and give that too."""
    only, into = (request.args.get(name, "") for name in ("table", "into"))
    copy = open_upload(request.stream)
    if into and copy:
        only = only or copy[0].table.code
    offers, is_done = offers_of(copy, only, into), "add" in request.args
    additions = [each.addition for each in offers]
    changes_anything = any(each.changes_anything for each in additions)
    if is_done and changes_anything:
        if not settings().one_phone:  # which has no room for one of each
            keep_before_restore(settings().database_url)
        additions = add(offers)
    page = OfferPage(
        lines=describe(additions, is_done=is_done),
        is_done=is_done,
        changes_anything=changes_anything,
        theirs=[each.table for each in copy],
        ours=recent_tables(),
        only=only,
        into=into,
    )
    return render(page), additions if is_done else []


def _make_room() -> None:
    if request.endpoint in ("owner.open_copy", "pocket.open_copy"):
        if (request.content_length or 0) > LARGEST_COPY:
            raise TooLarge(TOO_LARGE)
        request.max_content_length = LARGEST_COPY
