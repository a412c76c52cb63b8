"""The addresses of the app's routes, under whatever path it is served from."""

from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, current_app, has_request_context, redirect, request
from werkzeug import Response
from werkzeug.routing import Map

from companion.settings import Settings


def install(app: Flask) -> None:
    if not (prefix := app.extensions["settings"].prefix):
        return
    serve = app.wsgi_app

    def serve_under_prefix(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        path = environ.get("SCRIPT_NAME", "") + environ["PATH_INFO"]
        if f"{path}/".startswith(f"{prefix}/"):  # or else a proxy has taken it off already
            path = path.removeprefix(prefix)
        return serve(environ | {"SCRIPT_NAME": prefix, "PATH_INFO": path or "/"}, respond)

    app.wsgi_app = serve_under_prefix  # type: ignore[assignment, method-assign]


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def root() -> str:
    """The path that all routes lie under; usually empty."""
    return quote(request.script_root) if has_request_context() else settings().prefix


def url_for(endpoint: str, /, **values: object) -> str:
    """Like Flask's, which needs a request. A stream's screens are drawn outside any."""
    return root() + _path(current_app.url_map, endpoint, **values)


def public_url_for(endpoint: str, /, **values: object) -> str:
    """For another phone, by way of a QR code."""
    return sites()[0] + url_for(endpoint, **values)


def redirect_to(endpoint: str, /, **values: object) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def sites() -> list[str]:
    """The schemes and hosts at which phones can reach the app, the likeliest first."""
    if settings().public_url:
        return [settings().public_url.removesuffix(settings().prefix)]
    return current_app.extensions["own_addresses"]() or [request.host_url.rstrip("/")]


@lru_cache(maxsize=4096, typed=True)  # every screen has a dozen links, and they seldom change
def _path(routes: Map, endpoint: str, /, **values: object) -> str:
    return routes.bind("").build(endpoint, values)
