"""Built bots, their Practice, challenges against them, and goes at the daily rival."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "bots",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("bot", sa.Text, nullable=False),
        sa.Column("once", sa.Text),
    )
    for name in ("practices", "dailies"):
        op.create_table(
            name, sa.Column("player", sa.Text, primary_key=True), sa.Column("state", sa.Text, nullable=False)
        )
    with op.batch_alter_table("challenges") as challenges:
        challenges.add_column(sa.Column("bot", sa.Text))
        challenges.alter_column("net", existing_type=sa.Integer, nullable=True)
