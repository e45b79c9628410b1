"""Players' programs, and leagues."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "programs",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("once", sa.Text),
        sa.Column("copy", sa.Integer, nullable=False),
        sa.Column("series", sa.Integer, nullable=False),
        sa.Column("called_at", sa.BigInteger, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("league_id", sa.Text),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("practice", sa.Text),
    )
    op.create_table(
        "leagues",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "activity_id",
            sa.Integer,
            sa.ForeignKey("activities.id", ondelete="CASCADE"),
            nullable=False,
            unique=True,
        ),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("clocks", sa.Text, nullable=False),
    )
    op.create_table(
        "league_matches",
        _league_id(),
        sa.Column("scores", sa.Text, nullable=False),
        sa.Column("minds", sa.Text, nullable=False),
    )
    op.create_table(
        "league_throws",
        _league_id(),
        sa.Column("side", sa.Integer, primary_key=True),
        sa.Column("letters", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "league_rounds",
        _league_id(),
        sa.Column("side", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("mine", sa.Text, nullable=False),
        sa.Column("theirs", sa.Text, nullable=False),
    )


def _league_id() -> sa.Column[str]:
    return sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True)
