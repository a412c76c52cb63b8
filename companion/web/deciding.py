"""Making a change to a table as the phone that sent the request."""

from collections.abc import Callable, Mapping
from typing import Any, Concatenate, NamedTuple, ParamSpec

from companion import chance, clock
from companion.engine.game import Viewer
from companion.storage.loading import place_of_tap
from companion.storage.writing import change
from companion.table import entering
from companion.table.model import Outside, Table
from companion.web.identity import phone_zone, token_for

Rest = ParamSpec("Rest")


def outside() -> Outside:
    return Outside(clock.now(), chance.shuffle, phone_zone())


def decide(
    code: str,
    decision: Callable[Concatenate[Table, Viewer, Rest], Table],
    *args: Rest.args,
    **kwargs: Rest.kwargs,
) -> Table:
    """Save what a function of `table/` makes of the table, the sender and the other arguments."""
    token = token_for(code)
    return change(
        code, lambda table: decision(table, table.sender(token), *args, **kwargs), by=token
    )


def decide_on_match(
    code: str, number: int, decision: Callable[[Table, Viewer, int], Table]
) -> Table:
    """As `decide`, with the match of that number loaded."""
    token = token_for(code)
    return change(
        code, lambda table: decision(table, table.sender(token), number), by=token, number=number
    )


class Entered(NamedTuple):
    table: Table
    step: str | None  # that the entry led to; None for a repeat that the table has moved on from


def enter(
    code: str,
    action: Mapping[str, Any],
    form: Mapping[str, Any] = {},
    *,
    number: int | None = None,
) -> Entered:
    """Enter an action in the match of that number, or else the current one.

    An action whose id the table has accepted before changes nothing.
    """
    token, is_latest = token_for(code), True

    def decision(table: Table) -> Table:
        nonlocal is_latest
        sender, sent = table.sender(token), entering.read_sent(action, form)
        if sent.tap and (place := place_of_tap(table, sent.tap)):
            match = table.current
            is_latest = bool(match and place == (match.id, match.timeline.length))
            return table
        return entering.enter(table, sender, number or table.agenda.current, sent, outside())

    table = change(code, decision, by=token, number=number)
    return Entered(table, table.step if is_latest else None)
