"""Write the migration that brings the schema up to `storage/models.py`.

python run.py migration "What it changes"
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from companion.storage.models import Model
from companion.storage.schema import MIGRATIONS, migrate, revisions

_FILE = '''"""{summary}."""

import sqlalchemy as sa
from alembic import op

revision = "{revision}"
down_revision = "{previous}"


def upgrade() -> None:
{steps}
'''


def write_migration(summary: str, migrations: Path = MIGRATIONS) -> Path | None:
    """None if the schema already fits the models."""
    with tempfile.TemporaryDirectory() as folder:
        engine = create_engine(f"sqlite:///{folder}/scratch.db")
        migrate(engine, migrations)
        with engine.connect() as connection:
            script = produce_migrations(MigrationContext.configure(connection), Model.metadata)
        engine.dispose()
    if not script.upgrade_ops or script.upgrade_ops.is_empty():
        return None
    code = render_python_code(script.upgrade_ops, render_as_batch=True)
    steps = "\n".join(line for line in code.splitlines() if "# ###" not in line).rstrip()
    previous = revisions(migrations)[-1]
    revision, name = f"{int(previous) + 1:04}", "_".join(re.findall(r"\w+", summary.lower()))
    file = migrations / "versions" / f"{revision}_{name}.py"
    text = _FILE.format(
        summary=summary.rstrip("."), revision=revision, previous=previous, steps=steps
    )
    file.write_text(text, encoding="utf-8")
    return file


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python run.py migration")
    parser.add_argument("summary", help="what it changes, in a few words")
    if not (written := write_migration(parser.parse_args().summary)):
        sys.exit("The schema already fits the models. Change storage/models.py first.")
    print(f"Wrote {written}. Read it, and add whatever existing rows need.")
