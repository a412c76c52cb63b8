"""Styles, scripts, fonts and icons. Phones keep them, since a change gives a new address."""

import gzip
import hashlib
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from flask import Blueprint, Response, abort, request

from companion.settings import RESOURCES
from companion.web.links import url_for

routes = Blueprint("assets", __name__)

_STATIC = RESOURCES / "static"
# Styles are joined, so that a first visit takes few requests. Later files win.
_STYLES = ("styles/tokens.css", "styles/base.css", "styles/components/*.css", "styles/games/*.css")
_BUNDLES = {
    "app.css": ("text/css", _STYLES),
    "tv.css": ("text/css", ("styles/tv.css",)),
    "print.css": ("text/css", ("styles/print.css",)),
    "scripts/main.js": ("text/javascript", ("scripts/main.js",)),
    "scripts/share.js": ("text/javascript", ("scripts/share.js",)),
    "scripts/copies.js": ("text/javascript", ("scripts/copies.js",)),
    "scripts/finding.js": ("text/javascript", ("scripts/finding.js",)),
    "htmx.js": ("text/javascript", ("vendor/htmx.min.js",)),
    "figtree-latin.woff2": ("font/woff2", ("vendor/figtree-latin.woff2",)),
    "figtree-latin-ext.woff2": ("font/woff2", ("vendor/figtree-latin-ext.woff2",)),
    "icon.svg": ("image/svg+xml", ("icon.svg",)),
    "icon.png": ("image/png", ("icon.png",)),
    "manifest.json": ("application/manifest+json", ("manifest.json",)),
}


class _Asset(NamedTuple):
    mimetype: str
    content: bytes
    gzipped: bytes


@cache
def modules() -> list[str]:
    """Those that main.js imports, for every page to fetch at once."""
    return sorted(path.relative_to(_STATIC).as_posix() for path in _STATIC.glob("scripts/*/*.js"))


@cache
def _sources() -> dict[str, tuple[str, bytes]]:
    bundles = _BUNDLES | {module: ("text/javascript", (module,)) for module in modules()}
    return {name: (mimetype, _joined(patterns)) for name, (mimetype, patterns) in bundles.items()}


def _joined(patterns: tuple[str, ...]) -> bytes:
    files = (file for pattern in patterns for file in sorted(_STATIC.glob(pattern)))
    return b"\n".join(file.read_bytes() for file in files)


@cache
def _asset(name: str) -> _Asset:
    mimetype, content = _sources()[name]
    return _Asset(mimetype, content, gzip.compress(content))


@cache
def _fingerprint() -> str:
    return hashlib.sha256(b"".join(source for _, source in _sources().values())).hexdigest()[:10]


def forget() -> None:
    for remembered in (modules, _sources, _asset, _fingerprint):
        remembered.cache_clear()


def every_asset() -> dict[str, bytes]:
    """By path, for a static host."""
    return {f"assets/{_fingerprint()}/{name}": _asset(name).content for name in _sources()}


def asset_url(name: str) -> str:
    return url_for("assets.asset", fingerprint=_fingerprint(), name=name)


def icon_url() -> str:
    """The tab's icon is smaller than a request for it would be."""
    return "data:image/svg+xml," + quote(_sources()["icon.svg"][1].strip(), safe="/:= ")


@routes.get("/assets/<fingerprint>/<path:name>")
def asset(fingerprint: str, name: str) -> Response:
    found = _asset(name) if name in _sources() else abort(404)
    response = Response(found.content, mimetype=found.mimetype)
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = found.gzipped, "gzip"
    if fingerprint == _fingerprint():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    response.headers["Vary"] = "Accept-Encoding"
    return response
