"""The pages, the JSON API and the live streams."""

from flask import Flask, current_app
from flask_htmx import HTMX
from werkzeug.routing import IntegerConverter

from companion.web import (
    assets,
    copies,
    errors,
    guards,
    jinja,
    languages,
    links,
    one_phone,
    published,
    rates,
)
from companion.web.api import routes as api
from companion.web.drives import routes as drives
from companion.web.history import keeping
from companion.web.history import routes as history
from companion.web.play import corrections, drawing, home, switching
from companion.web.play import routes as play
from companion.web.reference import routes as reference
from companion.web.seats import owner, people
from companion.web.seats import routes as seats

_PAGES = (
    *(home, play, switching, corrections, drives),
    *(seats, people, owner, history, keeping, reference, languages, published),
)


class _Id(IntegerConverter):
    regex = r"[0-9]{1,9}"


def install(app: Flask) -> None:
    HTMX(app)
    app.url_map.converters["id"] = _Id
    for part in (languages, links, jinja, drawing, copies, guards, one_phone, rates, errors):
        part.install(app)
    for part in (api, assets, *_PAGES):
        app.register_blueprint(part.routes)
    if app.extensions["settings"].reload:
        app.before_request(_forget_files)


def _forget_files() -> None:
    """Read templates and assets afresh. Jinja's own reloading misses a macro that one imports."""
    assets.forget()
    drawing.install(current_app)
    if current_app.jinja_env.cache:
        current_app.jinja_env.cache.clear()
