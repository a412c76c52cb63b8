"""The folder that --pocket names, served as any static host would."""

from flask import Blueprint, Response, abort, send_from_directory

from companion.web.links import settings

routes = Blueprint("published", __name__)


@routes.get("/pocket/", defaults={"name": "index.html"})
@routes.get("/pocket/<path:name>")
def file(name: str) -> Response:
    response = send_from_directory(settings().pocket or abort(404), name)
    response.direct_passthrough = False
    # Ours would forbid its frame, its workers and WebAssembly.
    response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return response
