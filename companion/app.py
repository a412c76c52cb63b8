"""The application factory. Any WSGI host can serve what it returns."""

from collections.abc import Callable

from flask import Flask

from companion import web
from companion.settings import RESOURCES, Settings
from companion.storage.broadcast import Broadcast
from companion.storage.cache import Snapshots
from companion.storage.database import open_database


def create_app(
    settings: Settings | None = None, own_addresses: Callable[[], list[str]] = list
) -> Flask:
    """Without settings, they are read from the COMPANION_… environment variables."""
    settings = settings or Settings.load()
    app = Flask(
        "companion",
        template_folder=RESOURCES / "templates",
        static_folder=None,
        instance_path=str(settings.data.resolve()),
    )
    app.extensions |= {
        "settings": settings,
        "own_addresses": own_addresses,
        "snapshots": Snapshots(),
        "broadcast": Broadcast(),
    }
    open_database(app, settings.database_url)
    web.install(app)
    return app
