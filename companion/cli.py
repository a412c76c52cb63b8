"""The `companion` command."""

import argparse
import sqlite3
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from companion.app import create_app
from companion.engine.refusals import Refusal
from companion.engine.words import Words
from companion.serving.folder import sole_use_of
from companion.serving.network import Listening
from companion.serving.ports import bind
from companion.serving.reloading import serve_reloading
from companion.serving.server import has_a_desktop, serve
from companion.settings import FLAGS, CannotStart, Settings, option_of, variable_of
from companion.storage.backup import copy_database, keep_before_restore, sqlite_file
from companion.storage.copies.adding import add, offers_of
from companion.storage.copies.opening import open_file
from companion.storage.copies.telling import describe
from companion.storage.database import explain
from companion.storage.grants import new_owner_key
from companion.web.links import url_for
from companion.web.qr import qr_text


def main(arguments: Sequence[str] | None = None) -> int:
    given = vars((parser := _parser()).parse_intermixed_args(arguments))
    if (given["into"] or given["table"]) and given["command"] != "restore":
        parser.error("--into and --table go with restore")
    try:
        settings = Settings.load(given)
        if given["command"] == "backup":
            print(f"Backed up to {_back_up(settings, given['file'])}")
        elif given["command"] == "restore":
            print(*_restore(settings, given["file"], given["table"], given["into"]), sep="\n")
        elif given["command"] == "pocket":
            _build_pocket_edition(given["file"])
        else:
            with suppress(KeyboardInterrupt):
                _start(settings)
    except CannotStart as problem:
        print(f"companion: {problem}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "companion",
        description="Start Table Companion, a referee for games with real cards and dice.",
        epilog=f"Each flag has an environment variable, such as {variable_of('public_url')}.",
    )
    parser.add_argument(
        "command",
        nargs="?",
        choices=["backup", "restore", "pocket"],
        help="instead, copy the database, add a copy to it, or build the edition for one phone",
    )
    parser.add_argument("file", nargs="?", type=Path, help="the copy, or the build's folder")
    parser.add_argument("--into", default="", metavar="CODE", help="restore: fold into this table")
    parser.add_argument("--table", default="", metavar="CODE", help="restore: only this table")
    for name, flag in FLAGS.items():
        help_text = flag.help.replace("%", "%%")
        if flag.value:
            parser.add_argument(option_of(name), metavar=flag.value, help=help_text)
        else:
            parser.add_argument(option_of(name), action="store_const", const="on", help=help_text)
    return parser


def _start(settings: Settings) -> None:
    with sole_use_of(sqlite_file(settings.database_url)) as sign, bind(settings) as listener:
        listening = Listening(settings.host, listener.getsockname()[1])
        sign(listening.local_url + settings.prefix)
        make_app = partial(create_app, settings, listening.urls)
        with (app := make_app()).app_context():
            try:
                owner_key = new_owner_key()
            except DBAPIError as error:
                raise CannotStart(str(explain(error))) from error
            owners_path = url_for("owner.list_tables", key=owner_key)
        print(_welcome(settings, listening, owners_path), flush=True)
        # Without a desktop, Python would start a text browser in this very terminal.
        if not settings.no_browser and has_a_desktop():
            threading.Thread(
                target=webbrowser.open, args=[listening.local_url + settings.prefix], daemon=True
            ).start()
        if settings.reload:
            serve_reloading(make_app, settings, listener)
        else:
            serve(app, settings, listener)


def _welcome(settings: Settings, listening: Listening, owners_path: str) -> str:
    urls = [settings.public_url] if settings.public_url else listening.urls()
    lines = ["Table Companion is running. Press Ctrl-C to stop it.", ""]
    if urls:
        lines += [qr_text(urls[0], sys.stdout.encoding, sys.stdout.isatty())]
        lines += [f"On a phone, scan that or open {urls[0]}"]
        lines += [f"  or try {url}" for url in urls[1:]]
    else:
        lines += ["This computer has no network address, so phones cannot reach it yet."]
        lines += ["Join a Wi-Fi network or a phone's hotspot: new QR codes will carry the address."]
    site = urls[0].removesuffix(settings.prefix) if urls else listening.local_url
    lines += [f"On this computer: {listening.local_url}{settings.prefix}", ""]
    lines += ["Owner's link, which gives hosting back. Keep it to yourself:"]
    return "\n".join([*lines, f"  {site}{owners_path}"])


def _build_pocket_edition(folder: Path | None) -> None:
    from companion.pocket.building import build  # only now, so that a server carries none of it

    if not folder:
        raise CannotStart("Name the folder to build it in, as in: companion pocket site")
    try:
        build(folder)
    except OSError as error:
        raise CannotStart(f"The build in {folder} failed: {error}.") from error


def _back_up(settings: Settings, target: Path | None) -> Path:
    source = sqlite_file(settings.database_url)
    if not source:
        raise CannotStart("backup copies SQLite databases. For PostgreSQL, use pg_dump.")
    if not source.exists():
        raise CannotStart(f"There is no database at {source}. Name its folder with --data.")
    if not target or target.is_dir():
        target = (target or Path.cwd()) / f"backup-{datetime.now():%Y-%m-%d-%H%M%S}.db"
    if target.exists():
        raise CannotStart(f"{target} already exists, and was left as it is.")
    try:
        copy_database(source, target)
    except (sqlite3.Error, OSError) as error:
        raise CannotStart(f"The backup to {target} failed: {error}.") from error
    return target


def _restore(settings: Settings, file: Path | None, only: str, into: str) -> list[Words]:
    if not file:
        raise CannotStart("Name the copy, as in: companion restore game-night.db")
    try:
        copy = open_file(file)
        if into and not only and copy[1:]:
            codes = ", ".join(each.table.code for each in copy)
            raise CannotStart(f"That copy has several tables. Pick one with --table: {codes}.")
        with create_app(settings).app_context():
            offers = offers_of(copy, only, into)
            if any(each.addition.changes_anything for each in offers):
                keep_before_restore(settings.database_url)
            return describe(add(offers), is_done=True)
    except Refusal as refusal:
        raise CannotStart(f"{refusal.message} Nothing was added.") from refusal
    except DBAPIError as error:
        raise CannotStart(f"{explain(error)!s} Nothing was added.") from error
    except (sqlite3.Error, OSError) as error:
        raise CannotStart(f"{file} could not be added: {error}.") from error
