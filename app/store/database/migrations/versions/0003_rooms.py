"""Rooms, their players and their activities."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("host_key", sa.Text, nullable=False),
        sa.Column("locked", sa.Boolean, nullable=False),
        sa.Column("generated_names", sa.Boolean, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("phase", sa.Integer, nullable=False),
        sa.Column("progress", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "hosts",
        sa.Column("room_id", sa.Text, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player", sa.Text, primary_key=True, index=True),
    )
    op.create_table(
        "seats",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("room_id", sa.Text, sa.ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
        sa.Column("player", sa.Text, nullable=False, index=True),
        sa.Column("nickname", sa.Text, nullable=False),
        sa.Column("nickname_key", sa.Text, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("vacated", sa.Boolean, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.UniqueConstraint("room_id", "nickname_key"),
    )
    op.create_table(
        "activities",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("room_id", sa.Text, sa.ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("rounds", sa.Integer),
        sa.Column("opponent", sa.Text),
        sa.Column("ended", sa.Boolean, nullable=False),
        sa.Column("pool", sa.Text),
        sa.Column("bracket", sa.Text),
        sa.UniqueConstraint("room_id", "number"),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "activity_id",
            sa.Integer,
            sa.ForeignKey("activities.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column(
            "first_seat",
            sa.Integer,
            sa.ForeignKey("seats.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("second_seat", sa.Integer, sa.ForeignKey("seats.id", ondelete="CASCADE"), index=True),
        sa.Column("place", sa.Integer),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("forfeited_by", sa.Integer),
        sa.Column("coin_toss", sa.Boolean, nullable=False),
        sa.Column("versus", sa.Text, nullable=False),
        sa.Column("sealed", sa.Text),
        sa.Column("revealed", sa.Text),
        sa.Column("learner", sa.LargeBinary),
    )
    op.create_table(
        "match_rounds",
        sa.Column("match_id", sa.Integer, sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("side", sa.Integer, primary_key=True),
        sa.Column("gesture", sa.Text, nullable=False),
        sa.Column("opponent_gesture", sa.Text, nullable=False),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("randomised", sa.Boolean, nullable=False),
    )
