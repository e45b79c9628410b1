"""What the migration `0016_old_forms` rewrites, where no pinned release happens to hold it."""

import runpy

import msgspec
import pytest

from app.game.learner.thought import Count, Thought
from app.store.database.upgrade import MIGRATIONS

migration = runpy.run_path(str(MIGRATIONS / "versions/0016_old_forms.py"))


@pytest.mark.parametrize(
    ("sentence", "thought"),
    [
        ("I had no clear read on you, so I threw at random.", Thought("no_clear_read")),
        ("I expected paper, going by what most people do in that spot.", Thought("crowd", "paper")),
        (
            "I expected anything but rock: you threw rock 0 times in 9.",
            Thought("habit", "rock", False, Count("any", 0, "rock", 0, 0, 9)),
        ),
        (
            "I expected rock: you matched your throw two rounds earlier 18 times in 18.",
            Thought("habit", "rock", True, Count("any", 0, "your_last_but_one", 0, 18, 18)),
        ),
    ],
)
def test_the_learners_sentence_becomes_its_facts(sentence, thought):
    rewritten = migration["_with_thoughts"]({"thinking": sentence})
    assert msgspec.convert(rewritten["thought"], Thought) == thought


def test_of_two_players_who_ended_a_duel_the_one_who_said_no_is_kept():
    seats = migration["_with_one_ender"]({"seats": [{"left": True}, {"left": False, "declined": True}]})[
        "seats"
    ]
    assert seats == [{"left": False, "declined": False, "dismissed": True}, {"left": False, "declined": True}]
