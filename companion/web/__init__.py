"""The faces of the services: pages, the JSON API and the live stream."""

from flask import Flask
from flask_htmx import HTMX
from werkzeug.routing import IntegerConverter

from companion.web import api, assets, errors, guards, jinja, rates
from companion.web.live import screens
from companion.web.pages import corrections, history, home, joining, owner, reference, tables


class _Id(IntegerConverter):
    regex = r"[0-9]{1,9}"


def install(app: Flask) -> None:
    HTMX(app)
    app.url_map.converters["id"] = _Id
    for part in (jinja, screens, guards, rates, errors):
        part.install(app)
    for part in (api, assets, home, tables, joining, corrections, history, reference, owner):
        app.register_blueprint(part.routes)
