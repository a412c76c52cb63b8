"""Changes to the book that need a look into storage. Pages and the API share them."""

from functools import partial

from companion.engine.game import Viewer
from companion.storage.loading import with_match
from companion.storage.results import finished_matches
from companion.storage.writing import change
from companion.table import book, shelving
from companion.table.model import Table
from companion.web.deciding import decide, outside
from companion.web.identity import hosted_table, token_for


def end_season(code: str, name: object) -> Table:
    def decision(table: Table, sender: Viewer) -> Table:
        latest = finished_matches(table, 1, season=len(table.book.seasons) + 1)
        return book.end_season(table, sender, name, next(iter(latest), None), outside())

    return decide(code, decision)


def restore_match(code: str, number: int) -> Table:
    hosted_table(code)  # before any word about what was deleted
    token = token_for(code)
    return change(
        code,
        lambda table: shelving.restore_match(table, table.sender(token), number),
        by=token,
        load=partial(with_match, number=number, deleted=True),
    )
