"""Making a change to a table as the phone that sent the request."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Concatenate, NamedTuple, ParamSpec

from companion import chance, clock
from companion.engine.game import Viewer
from companion.storage.loading import place_of_tap, with_match
from companion.storage.writing import change
from companion.table import entering, looking
from companion.table.model import Outside, Table
from companion.table.parts import NO_MATCH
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
    code: str,
    number: int,
    decision: Callable[Concatenate[Table, Viewer, int, Rest], Table],
    *args: Rest.args,
    **kwargs: Rest.kwargs,
) -> Table:
    """As `decide`, with the match of that number loaded."""
    token = token_for(code)
    return change(
        code,
        lambda table: decision(table, table.sender(token), number, *args, **kwargs),
        by=token,
        load=partial(with_match, number=number),
    )


def usual_number(table: Table, sender: Viewer, _step: object = None) -> int:
    return match.number if (match := table.usual_match(sender)) else NO_MATCH


class Entered(NamedTuple):
    table: Table
    number: int  # of the match
    step: str | None  # that the entry led to; None for a repeat that the match has moved on from


def enter(
    code: str,
    action: Mapping[str, Any],
    form: Mapping[str, Any] = {},
    *,
    number: int | None = None,
    otherwise: Callable[[Table, Viewer, object], int] = looking.match_meant,
) -> Entered:
    """Enter an action in the match of that number, or `otherwise` in the one that is meant.

    An action whose id the table has accepted before changes nothing.
    """
    token, meant, is_latest = token_for(code), NO_MATCH, True

    def decision(table: Table) -> Table:
        nonlocal meant, is_latest
        sender, sent = table.sender(token), entering.read_sent(action, form)
        meant = number or otherwise(table, sender, sent.step)
        if sent.tap and (place := place_of_tap(table, sent.tap)):
            ends = {(each.id, each.timeline.length): each.number for each in table.on}
            meant, is_latest = number or ends.get(place, meant), place in ends
            return table
        return entering.enter(table, sender, meant, sent, outside())

    def load(table: Table) -> Table:
        return table if number is None else with_match(table, number)

    table = change(code, decision, by=token, load=load)
    return Entered(table, meant, table.step_of(table.matches.get(meant)) if is_latest else None)
