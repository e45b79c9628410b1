"""Who is away, who last held a seat that was given back, and when a group last moved."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("seats", sa.Column("away", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("seats", sa.Column("former_player", sa.Text))
    op.add_column("rooms", sa.Column("moved_at", sa.BigInteger, nullable=False, server_default="0"))
