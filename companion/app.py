"""The application factory. Any WSGI host can serve what it returns."""

from collections.abc import Callable

from flask import Flask

from companion import web
from companion.services.notices import Notices
from companion.services.reading import Snapshots
from companion.services.results import upgrade_results
from companion.settings import RESOURCES, Settings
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
        "notices": Notices(),
    }
    open_database(app, settings.database_url)
    with app.app_context():
        upgrade_results()
    web.install(app)
    return app
