"""A program's request takes no lock on its player's session, so it can overlap that player's forms."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from app.game import practice
from app.store import practices
from app.store.rooms import counters
from tests.web.league.entering import League, program_of

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database_kind", ["postgresql"])]


def overlapping(monkeypatch, module, name, first, second):
    """Both results, where `second` begins while `first` lingers after its first call of that function."""
    real, reached = getattr(module, name), Event()

    def lingering(*arguments):
        real(*arguments)
        if not reached.is_set():
            reached.set()
            time.sleep(0.4)

    monkeypatch.setattr(module, name, lingering)
    with ThreadPoolExecutor() as threads:
        running = threads.submit(first)
        assert reached.wait(20)
        return second(), running.result()


def test_two_practices_that_end_at_once_are_both_answered(player, monkeypatch):
    monkeypatch.setattr(practice, "PRACTICE_ROUNDS", 1)
    program = program_of(player)
    program.call()
    answer, page = overlapping(
        monkeypatch, practices, "save", lambda: player.submit("bot"), lambda: program.send(program.form)
    )
    assert (answer.splitlines()[-1], page.status) == ("bye", 200)


def test_leaving_two_leagues_while_the_program_calls_is_no_deadlock(app, monkeypatch, seconds_pass):
    first, second = sorted([League(app), League(app)], key=lambda league: league.url, reverse=True)
    program = first.program("Ann")
    ann = second.join("Ann", first.students["Ann"])
    seconds_pass(11)
    page, answer = overlapping(
        monkeypatch,
        counters,
        "redraw_seat",
        lambda: program.send(program.form),
        lambda: ann.post(f"{first.url}/new-player"),
    )
    assert (page.status, answer.splitlines()[-1].split()[0]) == (200, "turn")
