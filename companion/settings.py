"""Every setting, declared once for the flags, the environment, the help and the docs test."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import quote, unquote, urlsplit

import platformdirs

PACKAGE = Path(__file__).parent
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()
# A wheel carries templates/ and static/ inside the package.
RESOURCES = PACKAGE.parent if IN_CHECKOUT else PACKAGE


class CannotStart(Exception):
    """Says what is wrong, and what to do about it, to whoever runs the server."""


class Flag(NamedTuple):
    value: str  # as the help shows it; empty for a flag that takes none
    help: str
    read: Callable[[str], Any]


def _on_or_off(text: str) -> bool:
    if text.lower() not in ("on", "off", "true", "false", "yes", "no", "1", "0"):
        raise ValueError("use on or off")
    return text.lower() in ("on", "true", "yes", "1")


def _whole_number(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or int(text) > most:
            raise ValueError(f"use a whole number from 0 to {most}")
        return int(text)

    return read


def _folder(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _site(text: str) -> str:
    url = urlsplit(text if "://" in text else f"http://{text}")
    if url.scheme not in ("http", "https") or not url.hostname:
        raise ValueError("use an address such as https://games.example.org")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path := url.path.rstrip("/"), re.ASCII):
        raise ValueError("use only letters, digits and - _ . ~ in its path, as in /games")
    return f"{url.scheme}://{url.netloc.lower()}{path}"


def _database(text: str) -> str:
    scheme, _, rest = text.partition("://")
    if scheme not in ("sqlite", "postgres", "postgresql", "postgresql+psycopg"):
        raise ValueError("use a sqlite:/// or postgresql:// URL")
    if scheme != "sqlite":
        return f"postgresql+psycopg://{rest}"
    if rest.strip("/") in ("", ":memory:"):
        raise ValueError("name a file, so that scores outlast the server")
    path, mark, query = rest[1:].partition("?")
    return _sqlite_url(_folder(unquote(path))) + mark + query


def _sqlite_url(file: Path) -> str:
    """Quoted, or % and ? in its path would mean something."""
    return f"sqlite:///{quote(str(file))}"


def _flag(default: Any, value: str, help: str, read: Callable[[str], Any] = str) -> Any:
    return field(default=default, metadata={"flag": Flag(value, help, read)})


# Flask's own default lies inside the virtual environment, where a reinstall would delete it.
_DATA = RESOURCES / "instance" if IN_CHECKOUT else platformdirs.user_data_path("table-companion")


@dataclass(frozen=True)
class Settings:
    host: str = _flag("0.0.0.0", "ADDRESS", "where to listen (default: every interface)")
    port: int | None = _flag(None, "N", "default: 8000, or the next free one", _whole_number(65535))
    data: Path = _flag(_DATA, "DIR", f"the data folder (default: {_DATA})", _folder)
    database: str = _flag("", "URL", "default: SQLite in the data folder", _database)
    public_url: str = _flag("", "URL", "what QR codes carry (default: the Wi-Fi address)", _site)
    no_browser: bool = _flag(False, "", "do not open the home page", _on_or_off)
    rate_limits: bool = _flag(True, "on|off", "limit each address (default: on)", _on_or_off)
    trusted_proxies: str = _flag("", "LIST", "addresses whose X-Forwarded headers are believed")
    expire_days: int = _flag(
        0, "N", "delete tables idle this long (default: never)", _whole_number(36500)
    )
    reload: bool = _flag(False, "", "for development: pick up changes to the app", _on_or_off)
    pocket: Path | None = _flag(None, "DIR", "offer this pocket edition at /pocket/", _folder)
    one_phone: bool = False  # no other can reach the app

    @classmethod
    def load(cls, flags: Mapping[str, str | None] = {}) -> Self:
        """Flags override the environment, which overrides the defaults."""
        values = {}
        for name, flag in FLAGS.items():
            if text := (flags.get(name) or os.environ.get(variable_of(name), "")).strip():
                try:
                    values[name] = flag.read(text)
                except ValueError as error:
                    raise CannotStart(f"{option_of(name)} cannot be read: {error}.") from error
        return cls(**values)

    @property
    def prefix(self) -> str:
        """The path that the app is served under; usually empty."""
        return urlsplit(self.public_url).path

    @property
    def database_url(self) -> str:
        return self.database or _sqlite_url(self.data / "companion.db")


FLAGS: dict[str, Flag] = {
    each.name: each.metadata["flag"] for each in fields(Settings) if each.metadata
}


def option_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def variable_of(name: str) -> str:
    return "COMPANION_" + name.upper()
