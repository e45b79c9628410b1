"""A Practice for each kind of bot, rivals that keep their own fields, and the drop-outs of leagues."""

import json
import secrets
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_index("ix_sessions_player", "sessions", ["player"])
    _give_each_kind_its_practice()
    _let_pages_follow_programs()
    _rewrite("programs", "player", "practice", lambda _key, data: data | {"rivals": _minds(data["rivals"])})
    _rewrite("league_matches", "league_id", "minds", lambda _key, data: _minds(data))
    _rewrite("leagues", "id", "clocks", _with_drop_outs)
    op.add_column("league_throws", sa.Column("number", sa.Integer, nullable=False, server_default="0"))
    op.add_column("league_throws", sa.Column("stored_at", sa.BigInteger, nullable=False, server_default="0"))
    op.execute("UPDATE league_throws SET number = (SELECT played + 1 FROM leagues WHERE id = league_id)")


def _give_each_kind_its_practice() -> None:
    op.execute("CREATE TABLE old_practices AS SELECT player, state FROM practices")
    op.drop_table("practices")
    op.create_table(
        "practices",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.execute("INSERT INTO practices SELECT player, 'built', 1, state FROM old_practices")
    op.drop_table("old_practices")

    def in_lists(player: str, practice: Any) -> Any:
        if practice.get("bot") is None:
            _run("UPDATE practices SET kind = 'program' WHERE player = :player", player=player)
        return practice | {"bouts": {opponent: [bout] for opponent, bout in practice["bouts"].items()}}

    _rewrite("practices", "player", "state", in_lists)


def _let_pages_follow_programs() -> None:
    op.add_column("programs", sa.Column("poll_key", sa.Text))
    for player in _run("SELECT player FROM programs").scalars().all():
        _run(
            "UPDATE programs SET poll_key = :key WHERE player = :player",
            key=secrets.token_hex(8),
            player=player,
        )
    op.create_index("ix_programs_poll_key", "programs", ["poll_key"])
    op.create_index("ix_programs_league_id", "programs", ["league_id"])


def _minds(minds: dict[str, Any]) -> dict[str, Any]:
    return {key: _with_memories(mind) if mind["draws"] else mind for key, mind in minds.items()}


def _with_memories(rival: Any) -> Any:
    memories = [
        {"draw": draw, "seen": rounds, "own_last": mine, "your_last": theirs}
        for draw, (rounds, mine, theirs, *_) in zip(rival["draws"], rival["pasts"], strict=True)
    ]
    return {"house": rival["house"], "memories": memories}


def _with_drop_outs(league: str, clocks: Any) -> Any:
    """A program that is out has forfeited, in small letters, every round since it last threw."""
    joined = "leagues JOIN activities ON activities.id = activity_id"
    played, state = _run(f"SELECT played, state FROM {joined} WHERE leagues.id = :id", id=league).one()
    its_rounds = "league_rounds WHERE league_id = :id AND side = :at"
    threw = f"SELECT max(number) FROM {its_rounds} AND mine <> lower(mine)"
    activity, out = json.loads(state)["data"], dict[int, int]()
    for side, entrant in enumerate(activity["entrants"]):
        is_in = str(side) in clocks["left"] and side not in activity["withdrawn"]
        if entrant["kind"] == "program" and not is_in:
            last = _run(threw, id=league, at=side).scalar() or 0
            out |= {side: last + 1} if last < played else {}
    return {"left": clocks["left"], "moved_at": clocks["moved_at"], "out": out}


def _rewrite(table: str, key: str, column: str, change: Callable[[str, Any], Any]) -> None:
    """Change the data in each of a column's documents, one at a time, as all may not fit in memory."""
    for each in _run(f"SELECT {key} FROM {table} WHERE {column} IS NOT NULL").scalars().all():
        document = json.loads(_run(f"SELECT {column} FROM {table} WHERE {key} = :key", key=each).scalar_one())
        text = json.dumps(document | {"data": change(each, document["data"])}, separators=(",", ":"))
        _run(f"UPDATE {table} SET {column} = :text WHERE {key} = :key", text=text, key=each)


def _run(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)
