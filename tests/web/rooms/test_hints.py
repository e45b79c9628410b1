import pytest

from app.web.live import watches
from tests.front import held


@pytest.mark.parametrize(("throws", "waits"), [(1, True), (2, False)])
def test_in_a_hall_has_thrown_waits_a_moment_and_a_result_does_not(room, monkeypatch, throws, waits):
    monkeypatch.setattr(watches, "HINT_SECONDS_A_SEAT", 600)
    monkeypatch.setattr(watches, "LONGEST_HINT_SECONDS", 600)
    first, second = room.join("A", "B")
    room.experiment(opponent="classmate")
    poll = second.get().hook("live")
    room.play_round([first, second][:throws], "r" * throws)
    answer = held(second, f"{poll}?wait=20", hangs_up_after=1)
    assert (answer and answer.status_code) == (None if waits else 200)
