import pytest

from app import holding
from app.web.live import watches


@pytest.mark.parametrize(("throws", "waits"), [(1, True), (2, False)])
def test_in_a_hall_has_thrown_waits_a_moment_and_a_result_does_not(room, monkeypatch, throws, waits):
    monkeypatch.setattr(watches, "HINT_SECONDS_A_SEAT", 600)
    monkeypatch.setattr(watches, "LONGEST_HINT_SECONDS", 600)
    first, second = room.join("A", "B")
    room.experiment(opponent="classmate")
    poll = second.get().hook("live")
    room.play_round([first, second][:throws], "r" * throws)
    # A held poll's client is first checked on after a second, and this one has then hung up.
    checks = []
    offer = {holding.ENVIRON_KEY: holding.Holding(1, lambda: checks.append(True) or True)}
    assert second.client.get(f"{poll}?wait=20", environ_base=offer).status_code == 200
    assert bool(checks) is waits
