"""Styles, scripts and icons. Their address changes with their content, so phones keep them."""

import gzip
import hashlib
from functools import cache

from flask import Blueprint, Response, abort, request

from companion.settings import RESOURCES

routes = Blueprint("assets", __name__)

_STATIC = RESOURCES / "static"
MODULES = sorted(path.relative_to(_STATIC).as_posix() for path in _STATIC.glob("scripts/**/*.js"))
# Styles are joined in the order of their names, so that a first visit takes few requests.
_BUNDLES = {
    "app.css": ("text/css", ["styles/*.css"]),
    "htmx.js": ("text/javascript", ["vendor/htmx.min.js"]),
    **{module: ("text/javascript", [module]) for module in MODULES},
    "icon.svg": ("image/svg+xml", ["icon.svg"]),
    "icon.png": ("image/png", ["icon.png"]),
    "manifest.json": ("application/manifest+json", ["manifest.json"]),
}


@cache
def _content(name: str) -> bytes:
    files = (sorted(_STATIC.glob(pattern)) for pattern in _BUNDLES[name][1])
    return b"\n".join(file.read_bytes() for group in files for file in group)


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_content(name))


@cache
def _fingerprint() -> str:
    return hashlib.sha256(b"".join(map(_content, _BUNDLES))).hexdigest()[:10]


def asset_url(name: str) -> str:
    return f"/assets/{_fingerprint()}/{name}"


@routes.get("/assets/<fingerprint>/<path:name>")
def asset(fingerprint: str, name: str) -> Response:
    if name not in _BUNDLES:
        abort(404)
    response = Response(_content(name), mimetype=_BUNDLES[name][0])
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = _compressed(name), "gzip"
    if fingerprint == _fingerprint():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    response.headers["Vary"] = "Accept-Encoding"
    return response
