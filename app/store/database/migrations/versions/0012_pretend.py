"""Pretend classes, and their simulated students."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("pretend", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("seats", sa.Column("pretend", sa.Boolean, nullable=False, server_default=sa.false()))
    # An idle room now lasts 400 days where it lasted 180, and its expiry also tells when it was last used.
    op.execute("UPDATE rooms SET expires_at = expires_at + 220 * 86400")
