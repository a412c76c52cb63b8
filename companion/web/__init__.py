"""The faces of the services: pages, the JSON API and the live stream."""

from flask import Flask, current_app
from flask_htmx import HTMX
from werkzeug.routing import IntegerConverter

from companion.web import assets, errors, guards, jinja, links, one_phone, rates
from companion.web.api import routes as api
from companion.web.live import screens
from companion.web.pages import (
    corrections,
    history,
    home,
    joining,
    owner,
    published,
    reference,
    switching,
    tables,
)

_PAGES = (home, tables, switching, joining, corrections, history, reference, owner, published)


class _Id(IntegerConverter):
    regex = r"[0-9]{1,9}"


def install(app: Flask) -> None:
    HTMX(app)
    app.url_map.converters["id"] = _Id
    for part in (links, jinja, screens, guards, one_phone, rates, errors):
        part.install(app)
    for part in (api, assets, *_PAGES):
        app.register_blueprint(part.routes)
    if app.extensions["settings"].reload:
        app.before_request(_forget_files)


def _forget_files() -> None:
    """Jinja's own reloading misses a change to a macro that another macro imports."""
    assets.forget()
    screens.forget()
    if current_app.jinja_env.cache:
        current_app.jinja_env.cache.clear()
