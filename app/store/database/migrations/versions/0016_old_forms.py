"""Rewrites the learner's reasons as facts, duels that both players ended, and what a projector shows."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

REASONS = {
    "knew nothing": "knew_nothing",
    "no clear read": "no_clear_read",
    "not been paying off": "kept_missing",
    "most people": "crowd",
    "second-guessed": "second_guess",
    "small hints": "small_hints",
    "counter me": "tell",
}
MOVES = {"threw paper": 1, "up": 1, "beats": 1, "threw scissors": 2, "down": 2, "loses": 2}
ORIGINS = {
    "threw (rock|paper|scissors)": "rock",
    "your throw two": "your_last_but_one",
    "my throw two": "my_last_but_one",
    "my previous throw|counter me": "my_last",
}


def upgrade() -> None:
    _rewrite("players", "id", "session", '%"thinking":%', _with_thoughts)
    _rewrite("room_tables", "id", "state", '%"thinking":%', _with_thoughts)
    _rewrite("duels", "code", "state", '%"left":true%', _with_one_ender)
    op.execute("UPDATE rooms SET showing = 'slide=' || replace(showing, '?', '&') WHERE showing <> ''")
    op.execute("""UPDATE practices SET state = replace(state, '"bouts"\\:', '"matches"\\:')""")


def _with_thoughts(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_with_thoughts, value))
    if not isinstance(value, dict):
        return value
    sentence = value.pop("thinking", "")
    inner = {name: _with_thoughts(part) for name, part in value.items()}
    return inner | {"thought": _thought(sentence)} if sentence else inner


def _thought(sentence: str) -> Any:
    def first(meanings: dict[str, Any], otherwise: object) -> Any:
        return next(
            (meanings[words] for words in meanings if re.search(rf"\b({words})\b", sentence)), otherwise
        )

    thought = {"reason": first(REASONS, "habit"), "likely": "anything but" not in sentence}
    if expected := re.search("rock|paper|scissors", sentence):
        thought["gesture"] = expected[0]
    if counted := re.search(r"(\d+) times? in (\d+)", sentence):
        spot = "same_steps" if re.search("after|that spot", sentence) else "any"
        move = {"origin": first(ORIGINS, "your_last"), "move": first(MOVES, 0)}
        thought["count"] = move | {
            "spot": spot,
            "run_length": 0,
            "times": int(counted[1]),
            "total": int(counted[2]),
        }
    return thought


def _with_one_ender(duel: Any) -> Any:
    """Saying no came first, if anyone did. Whoever left after the end only took the duel off their list."""
    enders = [seat for seat in duel["seats"] if seat["left"] or seat.get("declined")]
    for seat in sorted(enders, key=lambda seat: not seat.get("declined"))[1:]:
        seat.update(left=False, declined=False, dismissed=seat["left"])
    return duel


def _rewrite(table: str, key: str, column: str, like: str, change: Callable[[Any], Any]) -> None:
    db = op.get_bind()
    found = db.execute(
        sa.text(f"SELECT {key}, {column} FROM {table} WHERE {column} LIKE :like"), {"like": like}
    )
    for id, text in found.all():
        with suppress(ValueError, LookupError, TypeError):  # it is damaged, and the site leaves it aside
            document = {"format": 1, "data": change(json.loads(text)["data"])}
            values = {"id": id, "text": json.dumps(document, separators=(",", ":"))}
            db.execute(sa.text(f"UPDATE {table} SET {column} = :text WHERE {key} = :id"), values)
