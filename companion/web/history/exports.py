"""History to take away, as a spreadsheet or as JSON."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo

import msgspec
from werkzeug import Response

from companion.engine.text import fold
from companion.engine.words import in_english
from companion.match.results import Finished
from companion.storage.results import finished_in_batches, finished_log
from companion.table.model import Table
from companion.table.standings import counted_matches
from companion.web.api.replies import history_of, match_with_log

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_AS_TEXT = re.compile(r"[=+\-@].*|[\d\W]*\d[\d\We]*|true|false")


def download(pieces: Iterable[bytes], name: str) -> Response:
    response = Response(
        pieces, mimetype="text/csv" if name.endswith(".csv") else "application/json"
    )
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def history_json(table: Table) -> Iterator[bytes]:
    """Write the history with its logs, reading a match at a time."""
    before, _, after = msgspec.json.encode(history_of(table, ())).rpartition(b"[]")
    yield before + b"["
    comma = b""
    for batch in finished_in_batches(table):
        for match in batch:
            if log := finished_log(table, match):
                yield comma + msgspec.json.encode(match_with_log(match, log))
                comma = b","
    yield b"]" + after


def history_csv(table: Table, zone: tzinfo) -> Iterator[bytes]:
    """Write the results with a byte order mark, without which Excel garbles names outside ASCII."""
    yield "match,finished,game,player,score,won\r\n".encode("utf-8-sig")
    for batch in finished_in_batches(table):
        yield _rows(table, counted_matches(batch), zone).encode()


def _rows(table: Table, matches: Sequence[Finished], zone: tzinfo) -> str:
    csv.writer(text := io.StringIO()).writerows(
        [
            match.number,
            f"{match.finished_at.astimezone(zone):%Y-%m-%d %H:%M}",
            as_text(in_english(match.title)),
            as_text(table.name_of(player)),
            match.result.scores.get(player, ""),
            "yes" if player in match.result.winners else "no",
        ]
        for match in matches
        for player in match.result.players
    )
    return text.getvalue()


def as_text(name: str) -> str:
    # Where Excel splits on semicolons, what follows one starts a cell of its own.
    name = re.sub(r"(?<=;)(?=[\s\"]*[=+\-@])", "'", name)
    return f"'{name}" if _NOT_LEFT_AS_TEXT.fullmatch(fold(name)) else name
