"""Challenges and their entries."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "challenges",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("creator", sa.Text, nullable=False, index=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("nickname", sa.Text, nullable=False),
        sa.Column("net", sa.Integer, nullable=False),
        sa.Column("opponent", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "challenge_entries",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("challenges.code", ondelete="CASCADE"), nullable=False),
        sa.Column("player", sa.Text, nullable=False, index=True),
        sa.Column("nickname", sa.Text, nullable=False),
        sa.Column("nickname_key", sa.Text, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("net", sa.Integer),
        sa.Column("match_number", sa.Integer, nullable=False),
        sa.Column("go", sa.Text, nullable=False),
        sa.UniqueConstraint("code", "player"),
    )
