"""History as a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import tzinfo

from companion.engine.text import fold
from companion.table.match import Finished
from companion.table.model import Table

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_AS_TEXT = re.compile(r"[=+\-@].*|[\d\W]*\d[\d\We]*|true|false")


def history_csv(table: Table, matches: Sequence[Finished], zone: tzinfo) -> bytes:
    """With a byte order mark, without which Excel garbles names outside ASCII."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["match", "finished", "game", "player", "score", "won"])
    writer.writerows(
        [
            match.number,
            f"{match.finished_at.astimezone(zone):%Y-%m-%d %H:%M}",
            _as_text(match.title),
            _as_text(table.name_of(player)),
            match.result.scores.get(player, ""),
            "yes" if player in match.result.winners else "no",
        ]
        for match in matches
        for player in match.result.players
    )
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    # Where Excel splits on semicolons, what follows one starts a cell of its own.
    name = re.sub(r"(?<=;)(?=[\s\"]*[=+\-@])", "'", name)
    return f"'{name}" if _NOT_LEFT_AS_TEXT.fullmatch(fold(name)) else name
