"""One table for the tries that sessions, dailies and challenges held, and a count of matches."""

import json
import secrets
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

ROUNDS = 20
DAMAGED = (ValueError, LookupError, TypeError, AttributeError)


def upgrade() -> None:
    op.add_column("players", sa.Column("matches", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "tries",
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("slot", sa.Text, primary_key=True),
        sa.Column("challenge", sa.Text, sa.ForeignKey("challenges.code", ondelete="CASCADE"), index=True),
        sa.Column("match_number", sa.Integer),
        sa.Column("state", sa.Text, nullable=False),
    )
    _run("UPDATE players SET matches = (SELECT coalesce(max(match), 0) FROM history WHERE player = id)")
    for table, key, column, move in (
        ("players", "id", "session", _move_from_session),
        ("dailies", "player", "state", _move_from_daily),
    ):
        for player in _run(f"SELECT {key} FROM {table}").scalars().all():
            text = _run(f"SELECT {column} FROM {table} WHERE {key} = :player", player=player).scalar_one()
            try:
                text = _document(move(player, json.loads(text)["data"]))
            except DAMAGED:
                continue  # the site sets it aside
            _run(f"UPDATE {table} SET {column} = :text WHERE {key} = :player", text=text, player=player)
    _run(
        "INSERT INTO tries SELECT player, code, code, nullif(match_number, 0), go "
        "FROM challenge_entries JOIN players ON players.id = player"
    )
    _take_back_doubtful_numbers()
    for table, column in (
        ("challenge_entries", "go"),
        ("challenge_entries", "match_number"),
        ("challenges", "turn"),
    ):
        op.drop_column(table, column)


def _take_back_doubtful_numbers() -> None:
    """A number that was lent before a reset may be another match's by now. Its try will draw a new one."""
    rounds = "SELECT count(*) FROM history WHERE history.player = tries.player AND match = match_number"
    others = (
        "SELECT count(*) FROM tries t WHERE (t.player, t.match_number) = (tries.player, tries.match_number)"
    )
    for player, slot, text, kept, sharers in _run(
        f"SELECT player, slot, state, ({rounds}), ({others}) FROM tries"
    ).all():
        with suppress(*DAMAGED):
            played = sum(json.loads(text)["data"]["match"]["score"].values())
            if not 0 < kept <= played or (sharers > 1 and slot != "ladder"):
                where = {"player": player, "slot": slot}
                _run("UPDATE tries SET match_number = NULL WHERE player = :player AND slot = :slot", **where)


def _move_from_session(player: str, session: Any) -> Any:
    solo, match = session["solo"], session["solo"]["match"]
    played = sum(match["score"].values())
    number = solo["match_number"] if played else None
    solo.pop("lent_number", None)
    session["solo"] = solo | {"match_number": number}
    if solo["format_name"] == "twenty-rounds":
        own = {name: solo[name] for name in ("opponent", "match", "sealed", "revealed")}
        _add_try(player, "ladder", number, own | {"first_turn": solo["turn"] - played})
        # This match is played only if the try is lost.
        sealed = {"gesture": secrets.choice(("rock", "paper", "scissors")), "nonce": secrets.token_hex(16)}
        session["solo"] = {
            "sealed": sealed,
            "turn": solo["turn"],
            "farewell": solo["farewell"],
            "on_ladder": True,
        }
    return session


def _move_from_daily(player: str, daily: Any) -> Any:
    latest, finished_days = daily["latest"], daily["finished_days"]
    days = {"finished_days": finished_days, "day": latest["day"], "ended_on": latest["ended_on"]}
    first_turn = ROUNDS * len(set(finished_days) - {latest["day"]})
    _add_try(player, "daily", latest["match_number"], latest["go"] | {"first_turn": first_turn})
    return days


def _add_try(player: str, slot: str, number: int | None, state: Any) -> None:
    row = {"player": player, "slot": slot, "number": number, "state": _document(state)}
    _run("INSERT INTO tries VALUES (:player, :slot, NULL, :number, :state)", **row)


def _document(data: Any) -> str:
    return json.dumps({"format": 1, "data": data}, separators=(",", ":"))


def _run(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)
