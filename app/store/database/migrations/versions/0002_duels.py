"""Duels."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "duels",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("first_player", sa.Text, nullable=False, index=True),
        sa.Column("second_player", sa.Text, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False),
    )
