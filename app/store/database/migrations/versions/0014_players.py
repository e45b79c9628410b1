"""A row for each player, on which all that is theirs alone depends, and one record of answered forms."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

OWN_TABLES = ("history", "learners", "bots", "practices", "programs", "dailies")


def upgrade() -> None:
    players = op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("session", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )
    _move_sessions(players)
    _give_browsers_their_player()
    op.drop_table("sessions")
    for name in OWN_TABLES:
        op.execute(f"DELETE FROM {name} WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)")
        with op.batch_alter_table(name, table_kwargs={"sqlite_with_rowid": name != "history"}) as table:
            table.create_foreign_key(f"{name}_player_fkey", "players", ["player"], ["id"], ondelete="CASCADE")
            if name in ("bots", "programs"):
                table.drop_column("once")
    op.create_table(
        "handovers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("cookie", sa.LargeBinary, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "answered_forms",
        sa.Column("contents", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, primary_key=True, index=True),
        sa.Column("csrf_token", sa.Text, nullable=False),
        sa.Column("location", sa.LargeBinary, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )


def _move_sessions(players: sa.Table) -> None:
    """Rows with no player are hand-over tokens, which last a minute."""
    db = op.get_bind()
    duels = db.execute(sa.text("SELECT first_player, second_player FROM duels"))
    duellists = {player for pair in duels for player in pair}
    by_age = sa.text("SELECT player, id FROM sessions WHERE player <> '' ORDER BY expires_at")
    one = sa.text("SELECT data, version, expires_at FROM sessions WHERE id = :id")
    latest = {row.player: row.id for row in db.execute(by_age)}
    for player, session_id in latest.items():
        text, version, expires_at = db.execute(one, {"id": session_id}).one()
        session = _in_parts(text, has_duels=player in duellists)
        db.execute(
            players.insert().values(id=player, session=session, version=version, expires_at=expires_at)
        )


def _in_parts(text: str, *, has_duels: bool) -> str:
    """The session with its tallies apart from its match. A damaged one is left for the site to set aside."""
    try:
        document = json.loads(text)
        data, solo = document["data"], document["data"]["solo"]
        data["tallies"] = tallies = solo.pop("tallies", {})
        tallies["best_tries"] = tallies.pop("best_goes", {})
    except (ValueError, LookupError, TypeError, AttributeError):
        return text
    if latest_daily := solo.pop("latest_daily", None):
        data["latest_daily"] = latest_daily
    for name in ("player", "_flashes", "has_duels"):
        data.pop(name, None)
    if has_duels:
        data["has_duels"] = True
    return json.dumps(document, separators=(",", ":"))


def _give_browsers_their_player() -> None:
    op.add_column("browsers", sa.Column("player", sa.Text))
    op.add_column("browsers", sa.Column("notes", sa.Text))
    op.execute("UPDATE browsers SET player = (SELECT player FROM sessions WHERE sessions.id = session_id)")
    op.execute("DELETE FROM browsers WHERE player = ''")
    op.drop_index("ix_browsers_session_id", "browsers")
    with op.batch_alter_table("browsers", table_kwargs={"sqlite_with_rowid": False}) as table:
        table.drop_column("session_id")
        table.alter_column("player", nullable=False)
        table.create_foreign_key("browsers_player_fkey", "players", ["player"], ["id"], ondelete="CASCADE")
    op.create_index("ix_browsers_player", "browsers", ["player"])
