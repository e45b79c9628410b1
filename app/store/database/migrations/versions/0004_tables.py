"""Rooms: matches of two become tables of any size, and each activity becomes one document.

The documents are written out as plain JSON, so that this keeps working when the game's classes move on.
"""

import json
from collections import Counter, defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Json = dict[str, Any]
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
NET = {"win": 1, "loss": -1, "tie": 0}
CURVE_POINTS = 64


def upgrade() -> None:
    _add_what_is_new()
    stored = sa.MetaData()
    stored.reflect(op.get_bind())
    activities = stored.tables["activities"]
    for activity_id in op.get_bind().scalars(sa.select(activities.c.id).order_by(activities.c.id)).all():
        _move_activity(stored, activity_id)
    _update_counters(stored)
    op.drop_table("match_rounds")
    op.drop_table("matches")
    with op.batch_alter_table("activities") as table:
        for name in ("rounds", "opponent", "ended", "pool", "bracket"):
            table.drop_column(name)
        table.alter_column("state", nullable=False)


def _add_what_is_new() -> None:
    for name in ("is_group", "paused"):
        op.add_column("rooms", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("rooms", sa.Column("showing", sa.Text, nullable=False, server_default=""))
    op.add_column("activities", sa.Column("started_at", sa.BigInteger))
    op.add_column("activities", sa.Column("state", sa.Text))
    # The constraint has no name on SQLite. This gives it the one that PostgreSQL chose.
    named = {"uq": "seats_room_id_nickname_key_key"}
    with op.batch_alter_table("seats", naming_convention=named) as seats:
        seats.drop_constraint(named["uq"], type_="unique")
        seats.add_column(sa.Column("freed", sa.Boolean, nullable=False, server_default=sa.false()))
        seats.add_column(sa.Column("table_id", sa.Integer))
        seats.add_column(sa.Column("previous_table_id", sa.Integer))
        seats.drop_index("ix_seats_player")
    op.create_index("ix_seats_player", "seats", ["player", "room_id"])
    op.create_index("ix_seats_nickname", "seats", ["room_id", "nickname_key"])
    op.create_index("ix_seats_table_id", "seats", ["table_id"])
    op.create_table(
        "room_tables",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "activity_id", sa.Integer, sa.ForeignKey("activities.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("memory", sa.LargeBinary),
    )
    op.create_index("ix_room_tables_activity_id", "room_tables", ["activity_id"])
    op.create_table(
        "room_rounds",
        sa.Column(
            "table_id", sa.Integer, sa.ForeignKey("room_tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("side", sa.Integer, primary_key=True),
        sa.Column("seat_id", sa.Integer, nullable=False),
        sa.Column("partner_id", sa.Integer),
        sa.Column("gesture", sa.Text),
        sa.Column("opponent_gesture", sa.Text),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("randomised", sa.Boolean, nullable=False),
        sa.Column("counted", sa.Boolean, nullable=False),
        sa.Column("gestures", sa.Integer),
        sqlite_with_rowid=False,
    )


def _move_activity(stored: sa.MetaData, activity_id: int) -> None:
    db, tables = op.get_bind(), stored.tables
    activities, matches, rounds, seats = (
        tables[name] for name in ("activities", "matches", "match_rounds", "seats")
    )
    activity = db.execute(sa.select(activities).where(activities.c.id == activity_id)).one()
    played: dict[int, list[Any]] = defaultdict(list)
    for round in db.execute(sa.select(rounds).join(matches).where(matches.c.activity_id == activity_id)):
        played[round.match_id].append(round)

    lines: list[Json] = []
    for match in db.execute(
        sa.select(matches).where(matches.c.activity_id == activity_id).order_by(matches.c.id)
    ).all():
        row = {"activity_id": activity_id, "state": _document(_table(match)), "memory": match.learner}
        table_id = db.scalar(sa.insert(tables["room_tables"]).returning(tables["room_tables"].c.id), row)
        lines += [line | {"table_id": table_id} for line in _lines(match, played[match.id])]
        at_table = sa.update(seats).where(seats.c.id.in_([match.first_seat, match.second_seat or 0]))
        db.execute(at_table.values(table_id=table_id, previous_table_id=seats.c.table_id))
    if lines:
        db.execute(sa.insert(tables["room_rounds"]), lines)

    if activity.kind == "knockout":
        gone = sa.select(seats.c.id).where(
            seats.c.room_id == activity.room_id, seats.c.removed | seats.c.vacated
        )
        state = {"bracket": _data(activity.bracket), "gone": list(db.scalars(gone))}
    else:
        state = {"rounds": activity.rounds, "opponent": activity.opponent, "pool": _pool(activity, lines)}
    changed = sa.update(activities).where(activities.c.id == activity_id)
    db.execute(changed.values(state=_document(state | {"ended": activity.ended})))


def _table(match: Any) -> Json:
    versus, seats = _data(match.versus), (match.first_seat, match.second_seat)
    chairs = [_chair(versus, side, seats) for side in (0, 1)]
    if match.second_seat is None:
        chairs[1] = {"seat": None, "sealed": _data(match.sealed), "revealed": _data(match.revealed)}
    return {
        "chairs": chairs,
        "place": match.place or 0,
        "open": match.open,
        "forfeited": [] if match.forfeited_by is None else [seats[match.forfeited_by]],
        "coin_toss": match.coin_toss,
    }


def _chair(versus: Json, side: int, seats: tuple[int, int | None]) -> Json:
    """A match was told from side 0. Each chair tells it from its own."""
    own, other = ("them", "you") if side else ("you", "them")
    wins, losses, ties = (versus["match"]["score"][name] for name in ("wins", "losses", "ties"))
    if side:
        wins, losses = losses, wins
    recent = [
        {
            "gesture": round[own],
            "net": NET[_outcome(round[own], round[other])],
            "randomised": round[f"{own}_randomised"],
            "against": round[other],
            "partner": seats[1 - side],
        }
        for round in versus["match"]["recent"]
    ]
    score = {"wins": wins, "losses": losses, "ties": ties}
    return {
        "seat": seats[side],
        "hidden": versus["hidden"][side],
        "score": score,
        "points": wins - losses,
        "recent": recent,
    }


def _lines(match: Any, rounds: list[Any]) -> list[Json]:
    seats = (match.first_seat, match.second_seat)

    def line(number: int, side: int, outcome: str, round: Any = None) -> Json:
        return {
            "number": number,
            "side": side,
            "seat_id": seats[side],
            "partner_id": seats[1 - side],
            "gesture": round and round.gesture,
            "opponent_gesture": round and round.opponent_gesture,
            "outcome": outcome,
            "randomised": bool(round and round.randomised),
            "counted": bool(round and side == 0),
            "gestures": round and len({round.gesture, round.opponent_gesture}),
        }

    lines = [line(round.number, round.side, round.outcome, round) for round in rounds]
    if match.forfeited_by is not None:
        unplayed = sum(_data(match.versus)["match"]["score"].values()) + 1
        lines += [line(unplayed, side, "loss" if side == match.forfeited_by else "win") for side in (0, 1)]
    return lines


def _pool(activity: Any, lines: list[Json]) -> Json:
    pool, counts = _data(activity.pool), Counter[str]()
    for old, new in (("chosen", "chosen"), ("randomised", "randomised"), ("steps", "step")):
        counts.update({f"{new} {kind}": count for kind, count in pool[old].items()})
    for you, row in pool["table"].items():
        for them, count in row.items():
            counts.update(
                dict.fromkeys(("rounds", f"pairing {you} {them}", f"outcome {_outcome(you, them)}"), count)
            )
    curve = pool["curve"]
    if activity.opponent == "classmate":
        # Between classmates the curve now follows ties, which are put in the order of their rounds' numbers.
        in_order = sorted((line for line in lines if line["counted"]), key=lambda line: line["number"])
        ties, curve = 0, []
        for number, line in enumerate(in_order, 1):
            ties += line["outcome"] == "tie"
            curve.append((number, ties))
        curve = curve[:: len(curve) // CURVE_POINTS + 1]
    return {"counts": counts, "curve": curve}


def _update_counters(stored: sa.MetaData) -> None:
    db, rooms, seats = op.get_bind(), stored.tables["rooms"], stored.tables["seats"]
    # The wall's count now adds in its seats' versions. Taking them off keeps an open wall's poll true.
    total = sa.select(sa.func.coalesce(sa.func.sum(seats.c.version), 0)).where(seats.c.room_id == rooms.c.id)
    db.execute(sa.update(rooms).values(version=rooms.c.version - total.scalar_subquery()))


def _outcome(you: str, them: str) -> str:
    return "tie" if you == them else "win" if BEATS[you] == them else "loss"


def _data(document: str | None) -> Any:
    return document and json.loads(document)["data"]


def _document(data: Json) -> str:
    return json.dumps({"format": 1, "data": data})
