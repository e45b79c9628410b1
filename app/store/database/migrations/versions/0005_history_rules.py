"""The rules that each round of a player's history was played by."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("history", sa.Column("rules", sa.Text, nullable=False, server_default="classic"))
