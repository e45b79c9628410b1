"""Friends' boards, the daily scores that they show, and numbers that tell a bot's editions apart."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

DAMAGED = (ValueError, LookupError, TypeError, AttributeError)


def upgrade() -> None:
    op.add_column("challenges", sa.Column("is_daily", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("challenges", sa.Column("edition", sa.Integer, nullable=False, server_default="1"))
    op.add_column("dailies", sa.Column("day", sa.Text))
    op.add_column("dailies", sa.Column("net", sa.Integer))
    op.create_index("ix_dailies_day", "dailies", ["day"])
    if op.get_bind().dialect.name == "sqlite":
        with op.batch_alter_table(
            "challenge_entries", recreate="always", table_kwargs={"sqlite_autoincrement": True}
        ):
            pass
    _keep_latest_scores()
    _number_editions()


def _keep_latest_scores() -> None:
    for player, days, latest in _run(
        "SELECT dailies.player, dailies.state, tries.state FROM dailies "
        "JOIN tries ON tries.player = dailies.player AND slot = 'daily'"
    ).all():
        with suppress(*DAMAGED):
            document, score = json.loads(days), json.loads(latest)["data"]["match"]["score"]
            day, net = document["data"]["day"], score["wins"] - score["losses"]
            if document["data"]["ended_on"]:
                document["data"]["scores"] = {day: net}
                row = {"player": player, "state": json.dumps(document), "day": day, "net": net}
                _run(
                    "UPDATE dailies SET state = :state, day = :day, net = :net WHERE player = :player", **row
                )


def _number_editions() -> None:
    sent = defaultdict[tuple[str, str], dict[str, int]](dict)
    against_bots = "SELECT code, creator, bot FROM challenges WHERE bot IS NOT NULL ORDER BY expires_at"
    for code, creator, bot in _run(against_bots).all():
        with suppress(*DAMAGED):
            editions = sent[creator, json.loads(bot)["data"]["name"]]
            edition = editions.setdefault(bot, len(editions) + 1)
            _run("UPDATE challenges SET edition = :edition WHERE code = :code", edition=edition, code=code)


def _run(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)
