"""Codes to keep, seats that come back by nickname, and what a roster gives credit for."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("players", sa.Column("code_hash", sa.Text))
    op.create_index("ix_players_code_hash", "players", ["code_hash"], unique=True)
    op.add_column("browsers", sa.Column("tunnel", sa.Text))
    op.add_column("device_links", sa.Column("page", sa.Text))
    op.add_column("seats", sa.Column("unclaimed", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("room_rounds", sa.Column("played_at", sa.BigInteger))
    op.add_column("room_rounds", sa.Column("made_up", sa.Boolean))
    op.create_table(
        "credits",
        sa.Column(
            "activity_id", sa.Integer, sa.ForeignKey("activities.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("seat_id", sa.Integer, primary_key=True),
        sa.Column("prediction", sa.Text),
        sa.Column("answers", sa.Integer, nullable=False, server_default="0"),
        sa.Column("answer_right", sa.Boolean),
        sa.Column("rivals_beaten", sa.Integer),
        sa.Column("practised_at", sa.BigInteger),
    )
