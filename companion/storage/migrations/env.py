"""Run by Alembic, on the connection that `storage.schema` hands it."""

from alembic import context

from companion.storage.models import Model

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Model.metadata,
    render_as_batch=True,
)
context.run_migrations()
