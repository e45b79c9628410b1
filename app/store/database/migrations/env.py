"""Alembic runs this on the connection that `upgrade.py` has locked, inside its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
