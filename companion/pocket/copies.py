"""The page for this phone's data: saving a copy, opening one, and what the phone runs."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from flask import Blueprint, Flask, Response, abort

from companion import clock
from companion.engine.words import Words, say
from companion.storage.backup import copy_database
from companion.storage.listing import Listed, has_finished_since, recent_tables
from companion.storage.loading import is_any_match_in_play
from companion.web.copies import look_or_add
from companion.web.identity import phone_zone
from companion.web.jinja import render
from companion.web.page import Page

AN_EVENING = timedelta(hours=6)
_LONG_AGO = timedelta(days=14)


class DataPage(Page, frozen=True, kw_only=True):
    template = "pocket/data.html"
    tables: list[Listed]
    backups: dict[str, Words]  # their labels, by name
    saved_on: date | None


def install(app: Flask, folder: Path, host: Callable[[list[str]], None]) -> None:
    """`host` takes the codes of the tables that a copy has added to, the last used first."""
    routes = Blueprint("pocket", __name__, template_folder="templates")
    saved_file = folder / "saved.json"

    def saved_at() -> int:
        with suppress(FileNotFoundError):
            return int(json.loads(saved_file.read_bytes())["at"])
        return 0

    @routes.app_template_global()
    def copy_is_due() -> date | Literal["never", False]:
        """After an evening's play, if the last copy is old: when that was saved."""
        now, saved = clock.now(), saved_at()
        is_old, tonight = saved < now - _LONG_AGO.total_seconds(), now - AN_EVENING.seconds
        is_due = is_old and has_finished_since(saved) and not is_any_match_in_play(tonight)
        return is_due and (_day_of(saved) or "never")

    @routes.get("/data")
    def data() -> str:
        names = sorted((file.stem for file in folder.glob("companion-*.db")), key=_in_order)
        backups = {name: _label(name) for name in names}
        saved_on = _day_of(saved_at())
        return render(DataPage(tables=recent_tables(), backups=backups, saved_on=saved_on))

    @routes.get("/data/<name>.db")
    def save(name: str) -> Response:
        if not (source := folder / f"{name}.db").is_file():
            abort(404)
        with TemporaryDirectory() as scratch:
            copy_database(source, copy := Path(scratch, "copy.db"))
            response = Response(copy.read_bytes(), mimetype="application/vnd.sqlite3")
        response.headers["Content-Disposition"] = f"attachment; filename={name}-{date.today()}.db"
        return response

    @routes.post("/data/saved")
    def note_saved() -> tuple[str, int]:
        """Only the shell knows whether a copy left the phone, or its share sheet was closed."""
        saved_file.write_text(json.dumps({"at": clock.now()}))
        return "", 204

    @routes.post("/data/copy")
    def open_copy() -> str:
        page, additions = look_or_add()
        host([each.table.code for each in additions])
        return page

    app.register_blueprint(routes)


def _day_of(time: int) -> date | None:
    return datetime.fromtimestamp(time, phone_zone()).date() if time else None


def _in_order(name: str) -> tuple[bool, int, str]:
    return "schema" in name, len(name), name


def _label(name: str) -> Words:
    """An earlier release kept one each time that a copy replaced the phone's tables."""
    _, kind, *numbers = name.split("-")
    if kind == "schema":
        return say(
            "Save the backup from before an update, of data format {number}", number=int(numbers[0])
        )
    return say(
        "Save the backup from before copy {number} was opened", number=numbers[0] if numbers else 1
    )
