"""What every request must pass, and every response carries."""

import gzip
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from companion.engine.refusals import Forbidden, TooLarge
from companion.table.codes import read_code
from companion.web.identity import bearer
from companion.web.links import settings

LARGEST_REQUEST = 64 * 1024
LONGEST_URL, LARGEST_HEADERS = 8 * 1024, 16 * 1024

_FOR_DOCUMENTS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; manifest-src 'self'; form-action 'self'; "
    "font-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # no-referrer would blank the Origin of our own forms
}
_UNLESS_SET = {
    "Cache-Control": "no-store",
    "Vary": "HX-Request, Accept-Encoding, Accept-Language, Cookie",
}


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.before_request(_check_request)
    app.after_request(_finish_response)


def _check_request() -> None:
    if len(request.path) + len(request.query_string) > LONGEST_URL:
        abort(414)
    if sum(len(name) + len(value) for name, value in request.headers) > LARGEST_HEADERS:
        abort(431)
    if (request.content_length or 0) > (largest := request.max_content_length or 0):
        raise TooLarge("A request may hold up to {size} kB.", size=largest // 1024)
    if request.method not in ("GET", "HEAD", "OPTIONS") and not bearer():
        _require_own_origin()
    if request.view_args and "code" in request.view_args:
        request.view_args["code"] = read_code(request.view_args["code"])


def _require_own_origin() -> None:
    """Browsers name the origin of every post, so one that names none comes from a script."""
    origin = request.headers.get("Origin") or request.headers.get("Referer")
    if origin is None:
        return
    scheme, _, rest = origin.lower().partition("://")
    host, public = rest.partition("/")[0], urlsplit(settings().public_url)
    is_same_host = host == request.host.lower() and (scheme == "https" or not request.is_secure)
    if not is_same_host and not (host and (scheme, host) == public[:2]):
        raise Forbidden("That form came from another site, so it was ignored.")


def _finish_response(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    is_document = response.mimetype not in ("text/css", "text/javascript")
    for name, value in (_UNLESS_SET | _FOR_DOCUMENTS if is_document else _UNLESS_SET).items():
        response.headers.setdefault(name, value)
    if response.mimetype == "text/html" and response.data and request.accept_encodings["gzip"]:
        response.data, response.content_encoding = gzip.compress(response.data, 5), "gzip"
    return response
