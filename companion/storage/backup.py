"""Copying a SQLite database, even while it is being written."""

import glob
import sqlite3
from contextlib import closing
from datetime import date
from itertools import chain, count
from pathlib import Path

from sqlalchemy import URL, make_url

from companion import clock

_DAYS_KEPT = 7


def sqlite_file(url: str | URL) -> Path | None:
    parsed = make_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def copy_database(source: Path, target: Path) -> None:
    """The copy is one file, and takes the target's name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        with (
            closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", uri=True)) as original,
            closing(sqlite3.connect(partial)) as copy,
        ):
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def unused(file: Path) -> Path:
    """That path, or with a number added if a file is there, so that no backup replaces another."""
    numbered = (file.with_stem(f"{file.stem}-{number}") for number in count(2))
    return next(path for path in chain([file], numbered) if not path.exists())


def keep_before_restore(url: str) -> None:
    if file := sqlite_file(url):
        copy_database(file, unused(file.with_stem(f"{file.stem}-before-restore")))


def keep_daily_copy(file: Path, changed_at: int, *, fresh_for: int = 0) -> None:
    """Copy the database under the date of its last change, unless that was done lately."""
    folder = file.parent / "backups"
    copy = folder / f"{file.stem}-{date.fromtimestamp(changed_at)}.db"
    if copy.exists() and int(copy.stat().st_mtime) > min(changed_at, clock.now() - fresh_for):
        return
    folder.mkdir(exist_ok=True)
    copy_database(file, copy)
    for old in sorted(folder.glob(f"{glob.escape(file.stem)}-????-??-??.db"))[:-_DAYS_KEPT]:
        old.unlink()


def fetch_misplaced(file: Path) -> Path | None:
    """Release 1 read % and ? in a data folder's name as a URL would, and so stored elsewhere."""
    misread = sqlite_file(f"sqlite:///{file}")
    if file.exists() or not misread or not misread.is_file():
        return None
    copy_database(misread, file)
    return misread
