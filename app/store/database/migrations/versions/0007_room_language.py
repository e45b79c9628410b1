"""The language of each room's creator, which its link's preview speaks."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("language", sa.Text, nullable=False, server_default="en"))
