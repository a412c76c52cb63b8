"""Stands where the server and the browser's cookies would. site/worker.js calls it."""

import json
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, request
from jinja2 import BytecodeCache, FileSystemBytecodeCache
from werkzeug import Response
from werkzeug.test import EnvironBuilder

from companion.app import create_app
from companion.chance import new_secret
from companion.engine.refusals import NotFound, Unavailable
from companion.pocket import copies
from companion.pocket.roles import link_to_role
from companion.settings import Settings
from companion.storage.database import close_database
from companion.storage.deleting import clear_out
from companion.storage.listing import recent_tables
from companion.storage.loading import read_table
from companion.storage.models import db
from companion.storage.writing import change
from companion.table.codes import hashed
from companion.table.phones import onto_one_phone
from companion.web.identity import SEAT_COOKIE, TABLES_REMEMBERED

_NEW_SEAT = re.compile(rf"{SEAT_COOKIE}(\w+)=([^;]+)")
_AT_A_TABLE = re.compile(r"/(?:t|api/tables)/([^/]+)")
_SHOWN_FROM_A_COPY = 5  # tables, on Home


class Bridge:
    """All that lasts is in `folder`, which the worker stores after each answer."""

    def __init__(self, folder: Path, url: str, templates: BytecodeCache | None = None) -> None:
        self._folder, self._url, self._templates = folder, url, templates
        self._seats_file = self._folder / "seats.json"
        self.open()

    def open(self) -> None:
        settings = Settings(
            data=self._folder, public_url=self._url, rate_limits=False, one_phone=True
        )
        self.app: Flask = create_app(settings)
        self.app.jinja_env.globals["link_to_role"] = link_to_role
        self.app.jinja_env.bytecode_cache = self._templates
        self.app.before_request(_refuse_if_unstored)
        copies.install(self.app, self._folder, self._show_on_home)
        # By table code, the last used last.
        self._seats: dict[str, str] = {}
        with suppress(FileNotFoundError):
            self._seats = json.loads(self._seats_file.read_bytes())
        with self.app.app_context():
            clear_out()
        self._settle()

    def close(self) -> None:
        close_database(self.app)

    def answer(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Response:
        _, _, path, query, _ = urlsplit(url)
        path = path.removeprefix(urlsplit(self._url).path)
        if at_a_table := _AT_A_TABLE.search(path):
            self._host(at_a_table[1])
        seats = list(self._seats.items())[1 - TABLES_REMEMBERED :]
        cookies = [headers.get("cookie", ""), *(f"{SEAT_COOKIE}{c}={t}" for c, t in seats)]
        asked = EnvironBuilder(path, self._url, query, method, data=body)
        asked.headers.update(headers | {"cookie": "; ".join(cookies)})
        response = Response.from_app(self.app, asked.get_environ(), buffered=True)
        for code, token in _NEW_SEAT.findall("\n".join(response.headers.getlist("Set-Cookie"))):
            self._remember(code, token)
        if response.content_security_policy.frame_ancestors:
            response.content_security_policy.frame_ancestors = "'self'"
        self._settle()
        return response

    def is_playing(self) -> bool:
        """Whether a match is on the table tonight. One that was set aside or abandoned is not."""
        with self.app.app_context():
            since = datetime.now() - copies.AN_EVENING
            tonight = (each.code for each in recent_tables() if each.last_used > since)
            return any(read_table(code).in_play for code in tonight)

    def _settle(self) -> None:
        """Only the database's own file is stored, so nothing may be left in SQLite's log."""
        log = self._folder / "companion.db-wal"
        if log.exists() and log.stat().st_size:
            with self.app.app_context(), db.engine.connect() as connection:
                if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    raise RuntimeError("The database could not be made ready to store.")

    def _host(self, code: str) -> None:
        """This phone hosts every table that it holds, those from a laptop too."""
        with self.app.app_context(), suppress(NotFound):
            table = read_table(code)
            if not table.viewer(token := self._seats.get(table.code, "")).at_table:
                token = new_secret()
                change(code, lambda now: onto_one_phone(now, hashed(token)), is_use=False)
            self._remember(table.code, token)

    def _remember(self, code: str, token: str) -> None:
        if list(self._seats.items())[-1:] != [(code, token)]:
            self._seats.pop(code, None)
            self._seats[code] = token
            self._seats_file.write_text(json.dumps(self._seats))

    def _show_on_home(self, codes: list[str]) -> None:
        for code in reversed(codes[:_SHOWN_FROM_A_COPY]):
            self._host(code)


class _ForScripts(Bridge):
    def relay(self, method: str, url: str, headers: Any, body: Any) -> tuple[object, ...]:
        response = self.answer(method, url, headers.to_py(), body.to_bytes())
        return response.status_code, response.headers.to_wsgi_list(), response.data


def on_the_phone(url: str) -> Bridge:
    return _ForScripts(Path("/data"), url, FileSystemBytecodeCache("/app/templates"))


def _refuse_if_unstored() -> None:
    """The worker has undone a change that it could not store, and asks again for the refusal."""
    if cause := request.headers.get("Not-Stored"):
        raise Unavailable(
            "This phone’s storage is full, so that was not saved. Free some space."
            if cause == "full"
            else "This browser could not store that."
        )
