"""The page for this phone's data: saving a copy, and opening one."""

import re
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import mkdtemp

from flask import Blueprint, Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError

from companion.app import create_app
from companion.engine.refusals import Malformed, Refusal
from companion.settings import CannotStart, Settings
from companion.storage import checkpoints
from companion.storage.backup import copy_database
from companion.storage.database import close_database
from companion.storage.listing import Listed, recent_tables
from companion.storage.schema import revisions
from companion.web.jinja import render
from companion.web.links import redirect_to
from companion.web.page import Page

REPLACED = "companion-replaced.db"

_NOT_OURS = "That file is not a copy from Table Companion."
_DAMAGED = "That file is damaged."
_NEWER = "That file is from a newer Table Companion. Open it once this phone has the update."


class DataPage(Page, frozen=True, kw_only=True):
    template = "pocket/data.html"
    tables: list[Listed]
    backups: dict[str, str]  # by name, what each was made before
    is_kept: bool
    offered: list[Listed] | None  # the tables of a copy that waits for a yes


def install(app: Flask, folder: Path, replace_database: Callable[[Path], None]) -> None:
    routes = Blueprint("pocket", __name__, template_folder="templates")
    scratch = Path(mkdtemp())
    offer = scratch / "offered/companion.db"

    def page(problem: str = "", offered: list[Listed] | None = None) -> str:
        names = sorted((file.stem for file in folder.glob("companion-*.db")), key=_in_order)
        backups = {name: _occasion(name) for name in names}
        return render(
            DataPage(
                tables=recent_tables(),
                backups=backups,
                is_kept="Storage-Kept" in request.headers,
                offered=offered,
                problem=problem,
            )
        )

    @routes.get("/data")
    def data() -> str:
        return page()

    @routes.get("/data/<name>.db")
    def save(name: str) -> Response:
        if not (source := folder / f"{name}.db").is_file():
            abort(404)
        copy_database(source, copy := scratch / "copy.db")
        response = Response(copy.read_bytes(), mimetype="application/vnd.sqlite3")
        copy.unlink()
        response.headers["Content-Disposition"] = f"attachment; filename={name}-{date.today()}.db"
        return response

    @routes.post("/data")
    def look_at_copy() -> ResponseReturnValue:
        shutil.rmtree(offer.parent, ignore_errors=True)
        offer.parent.mkdir()
        request.files["copy"].save(offer)
        try:
            return page(offered=_tables_in(offer))
        except Refusal as refusal:
            offer.unlink()
            return page(f"{refusal.message} Nothing was replaced."), 400

    @routes.post("/data/replace")
    def open_copy() -> ResponseReturnValue:
        if not offer.exists():
            return page("Choose the file again. Nothing was replaced."), 409
        home = redirect_to("home.home")
        replace_database(offer)
        offer.unlink()
        return home

    app.register_blueprint(routes)


def _in_order(name: str) -> tuple[bool, int, str]:
    return "schema" in name, len(name), name


def _occasion(name: str) -> str:
    _, kind, *numbers = name.split("-")
    if kind == "schema":
        return f"an update, of data format {int(numbers[0])}"
    return f"copy {numbers[0] if numbers else 1} was opened"


def _tables_in(file: Path) -> list[Listed]:
    """It is opened and migrated where it lies, so that nothing can fail once it has been taken."""
    _require_sound(file)
    try:
        app = create_app(Settings(data=file.parent, rate_limits=False))
        with app.app_context():
            checkpoints.forget_all()
            tables = recent_tables()
        close_database(app)
    except (CannotStart, DBAPIError) as problem:
        raise Malformed(_DAMAGED) from problem
    return tables


def _require_sound(file: Path) -> None:
    try:
        with closing(sqlite3.connect(file)) as copy:
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Malformed(_DAMAGED)
            [revision] = copy.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    except sqlite3.DatabaseError as error:
        is_damaged = error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
        raise Malformed(_DAMAGED if is_damaged else _NOT_OURS) from error
    if revision not in revisions():
        raise Malformed(_NEWER if re.fullmatch(r"\d{4}", revision or "") else _NOT_OURS)
