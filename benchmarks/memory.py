"""A worker's resident memory over 100,000 requests of solo play, duels and rooms. Linux only."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.client import Client
from harness.servers import Server

VISIT_REQUESTS = 50
VISITS_PER_READING = 200


def visit(port: int) -> None:
    player = Client(port)
    player.open("/")
    player.submit("/new", format="endless", opponent="learner")
    for _ in range(10):
        player.submit("/throw", gesture="rock")
    player.open("/stats")
    player.submit("/duels")
    poll = player.submit(f"{player.path}/throw", gesture="rock").hook("live") or ""
    for _ in range(10):
        player.request("GET", poll)
    player.submit("/rooms")
    room = player.path
    player.submit(f"{room}/start", activity="experiment")
    player.submit(f"{room}/join")
    for _ in range(3):
        player.submit(f"{room}/throw", gesture="paper")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(8) as pool:
        # One worker takes every request, from more new players than one address is allowed.
        server = Server(Path(folder), WEB_CONCURRENCY="1", RATELIMIT_ENABLED="off")
        with server:
            (worker,) = server.workers()
            for reading in range(1, 11):
                list(pool.map(visit, [server.port] * VISITS_PER_READING))
                kilobytes = int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{worker}/status").read_text())[0])
                print(
                    f"{reading * VISITS_PER_READING * VISIT_REQUESTS:7} requests: {kilobytes / 1024:.1f} MB"
                )


if __name__ == "__main__":
    main()
