from concurrent.futures import ThreadPoolExecutor

from app.store import turnstile


def test_the_next_request_gets_its_turn_when_one_leaves(monkeypatch):
    monkeypatch.setattr(turnstile, "PATIENCE_SECONDS", 60)
    gate = turnstile.Turnstile()
    assert gate.enter()
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(gate.enter)
        gate.leave()
        assert waiting.result()


def test_a_request_that_never_leaves_holds_nobody_up():
    gate = turnstile.Turnstile()
    assert [gate.enter() for _ in range(3)] == [True, False, False]
