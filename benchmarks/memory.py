"""The largest worker's resident memory over an hour's worth of requests, 500 phones waiting. Linux only."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import click

from harness.client import Client
from harness.servers import Server

VISIT_REQUESTS = 50
READINGS = 10
WAITING = 500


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


def waiting_phones(port: int) -> list[tuple[Client, bytes]]:
    """A full lobby: each phone, with its held poll under way."""
    host, phones = Client(port), []
    host.open("/rooms")
    host.submit("/rooms")
    for _ in range(WAITING):
        phone = Client(port)
        phone.open(host.path)
        poll = phone.message("GET", f"{phone.submit(f'{host.path}/join').hook('live')}?wait=20")
        phone.send(poll)
        phones.append((phone, poll))
    return phones


@click.command(help=__doc__)
@click.option("--requests", default=600_000, help="Of solo play, duels and rooms.")
def main(requests: int) -> None:
    visits = requests // READINGS // VISIT_REQUESTS
    with tempfile.TemporaryDirectory() as folder:
        # There are more new players than one address is allowed.
        server = Server(Path(folder), RATELIMIT_ENABLED="off")
        with server, ThreadPoolExecutor(8) as pool:
            phones = waiting_phones(server.port)
            for reading in range(1, READINGS + 1):
                for _ in pool.map(visit, [server.port] * visits):
                    for phone, poll in phones:
                        if phone.has_answer():
                            with suppress(ConnectionError):  # it was left idle for too long, and closed
                                assert "preference-applied" in phone.receive().headers
                            phone.send(poll)
                print(f"{reading * visits * VISIT_REQUESTS:7} requests: {max(server.megabytes()):.1f} MB")


if __name__ == "__main__":
    main()
