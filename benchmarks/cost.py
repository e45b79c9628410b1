"""CPU per throw (POST, redirect, page) in one process, by opponent and by room size, and per answer."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random

from flask import Flask
from sqlalchemy import func, select

from app import create_app
from app.game.rules import GESTURES
from app.store.database.schema import learners
from benchmarks import seeding
from harness.client import Reply

THROWS = 600
rng = Random(1)


class Player:
    def __init__(self, app: Flask, cookie: str = "") -> None:
        self.client = app.test_client()
        self.client.set_cookie("rps_session", cookie.partition("=")[2])
        self.fields: dict[str, str] = {}
        self.open("/")

    def open(self, path: str) -> None:
        self.fields |= Reply(200, {}, self.client.get(path).text).fields

    def submit(self, path: str, **fields: str) -> str:
        location = self.client.post(path, data=self.fields | fields).location
        self.open(location)
        return location

    def throw(self, path: str) -> None:
        turn = self.fields["turn"]
        self.submit(path, gesture=rng.choices(GESTURES, weights=(4, 3, 2))[0])
        assert self.fields["turn"] != turn, "the throw did not count"


def solo(app: Flask, opponent: str, rounds: int) -> Callable[[], None]:
    player = Player(app, seeding.veteran(app, rounds, rng))
    start = time.process_time()
    player.submit("/new", format="endless", opponent=opponent)
    print(f"{opponent}, first match after {rounds} rounds: {1000 * (time.process_time() - start):.0f} ms")
    return lambda: player.throw("/throw")


def room(app: Flask, size: int) -> Callable[[], None]:
    host, students = Player(app), [Player(app) for _ in range(size)]
    url = host.submit("/rooms")
    host.submit(f"{url}/start", activity="experiment", rounds="300")
    for student in students:
        student.submit(f"{url}/join")
        for _ in range(5):
            student.throw(f"{url}/throw")
    in_turn: Iterator[Player] = cycle(students)
    return lambda: next(in_turn).throw(f"{url}/throw")


def answers(app: Flask, size: int) -> Callable[[], None]:
    """Wrong answers in a lesson whose counts are showing. Each student has three."""
    host, students = Player(app), [Player(app) for _ in range(size)]
    url = host.submit("/rooms")
    host.submit(f"{url}/start", activity="experiment", lesson="predict", hidden="yes", rounds="2")
    for student in students:
        student.submit(f"{url}/join")
        student.throw(f"{url}/throw")
    host.submit(f"{url}/end", latest="1")
    host.submit(f"{url}/reveal", step="counts")
    for student in students:
        student.open(url)
    in_turn: Iterator[Player] = cycle(students)

    def answer() -> None:
        next(in_turn).submit(f"{url}/answer", answer="9999")

    return answer


def milliseconds(cases: dict[str, Callable[[], None]]) -> dict[str, float]:
    spent: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(THROWS):
        for name in rng.sample(list(cases), len(cases)):
            start = time.process_time()
            cases[name]()
            spent[name].append(1000 * (time.process_time() - start))
    return {name: statistics.mean(times) for name, times in spent.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app({"DATA_DIR": folder})
        cases = {f"{who} {n}": solo(app, who, n) for who in ("random", "learner") for n in (1000, 10_000)}
        cost = milliseconds(
            cases | {f"room {size}": room(app, size) for size in (30, 500)} | {"answer": answers(app, 500)}
        )
        with app.extensions["database"].connect() as connection:
            largest = connection.scalar(select(func.max(func.length(learners.c.state))))
    for rounds in (1000, 10_000):
        random, learner = cost[f"random {rounds}"], cost[f"learner {rounds}"]
        print(
            f"{rounds} rounds: learner {learner:.2f} ms, random {random:.2f} ms, ratio {learner / random:.2f}"
        )
    print(f"largest stored learner: {largest} bytes")
    small, large = cost["room 30"], cost["room 500"]
    print(f"room of 500: {large:.2f} ms, of 30: {small:.2f} ms, ratio {large / small:.2f}")
    print(f"an answer among 500: {cost['answer']:.2f} ms, ratio to a throw {cost['answer'] / large:.2f}")


if __name__ == "__main__":
    main()
