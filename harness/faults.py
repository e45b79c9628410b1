"""Doing harm to a server of our own. The tests do a little of each, and `benchmarks.faults` a lot."""

import re
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from random import Random
from threading import Event
from urllib.parse import quote

from flask import Flask

from harness.client import PREFER_PAGE, Client, Reply
from harness.servers import Server


@dataclass
class Thrower:
    """Plays an endless run and, like a person, sends the same form again until it gets an answer."""

    client: Client
    acknowledged: int = 0

    def run(self, stop: Event) -> None:
        deadline = time.monotonic() + 900
        while not stop.is_set():
            turn = self.acknowledged + 1
            while not self._throw(turn):
                if time.monotonic() > deadline:
                    raise TimeoutError("The server did not come back")
                time.sleep(0.02)
            self.acknowledged += 1

    def is_intact(self) -> bool:
        """A lost throw would leave every later turn stale, and a doubled one would add a row."""
        numbers = [int(row["round"]) for row in self.client.table("/stats.csv")]
        expected = list(range(1, self.acknowledged + 1))[-5000:]
        return self.client.games() == self.acknowledged and numbers == expected

    def _throw(self, turn: int) -> bool:
        with suppress(OSError):
            return self.client.post("/throw", gesture="rock", turn=turn).leads_to is not None
        return False


@contextmanager
def load(port: int, players: int) -> Iterator[list[Thrower]]:
    """Every other player asks for the page in the answer, as the scripts do."""
    throwers = [Thrower(Client(port, headers=PREFER_PAGE * (number % 2))) for number in range(players)]
    for thrower in throwers:
        thrower.client.open("/")
        thrower.client.submit("/new", format="endless")
    stop = Event()
    with ThreadPoolExecutor(players) as pool:
        running = [pool.submit(thrower.run, stop) for thrower in throwers]
        try:
            yield throwers
        finally:
            stop.set()
    for future in running:
        future.result()


def kill_under_load(server: Server, kills: int, rng: Random) -> list[Thrower]:
    with load(server.port, 8) as throwers:
        for _ in range(kills):
            time.sleep(rng.uniform(0.1, 0.4))
            server.restart()
    return throwers


_JUNK: list[str | bytes] = [
    *(
        "",
        " ",
        "\0",
        "-1",
        "1.5",
        "٣",
        "9" * 30,
        "2147483648",
        "x" * 101,
        "x" * 3000,
        "\r\nX: y",
        "%",
        "{0}",
        "{{7*7}}",
    ),
    *(
        "' OR 1=1 --",
        "<script>",
        "=1+1",
        "../..",
        "🪨\u200d",
        "\u202e",
        "None",
        "1-0 2-0",
        b"\xff\xfe",
        b"\xed\xa0\x80",
    ),
]
_BAD_HOSTS = ("a..b", "x" * 64, "[", "[1:2]", "a:b", "a:99999999", "<b>", "é", "x." * 1500)
_PLAUSIBLE = {
    "turn": "0 1 2 3",
    "gesture": "rock paper towel",
    "randomise": "yes",
    "answer": "yes no",
    "format": "single endless best-of-3",
    "opponent": "random learner classmate",
    "name": "Ann Bob",
    "title": "Maths",
    "activity": "experiment knockout",
    "rounds": "1 3",
    "latest": "0 1 2",
    "seat": "1 2 3 4",
    "seats": "1-1 3-1",
    "locked": "yes no",
    "generated_names": "yes no",
    "key": "guess",
    "code": "K7M2CD",
    "paused": "1",
}


def send_bad_requests(port: int, routes: list[str], count: int, rng: Random) -> tuple[Counter[int], bool]:
    """Mangle routes, fields and cookies. Return the statuses, and whether bystanders were left alone."""
    host, guest = Client(port), Client(port)
    their_codes = _set_up_games(host, guest)
    host.submit(f"/r/{their_codes[1]}/settings", locked="yes")
    host.submit("/throw", gesture="rock", turn=0)
    host.submit("/devices")

    def bystanders_see() -> list[object]:
        paths = ("/", "/stats.csv", "/devices", f"/d/{their_codes[0]}", f"/r/{their_codes[1]}")
        replies = [client.request("GET", path) for client in (host, guest) for path in paths]
        # Tokens and `once` change by themselves, and the projector's poll counts refused joins too.
        return [re.sub(r'(data-live|"(csrf_token|once)" value)="[^"]*"', "", reply.text) for reply in replies]

    before, statuses = bystanders_see(), Counter[int]()
    own_codes = None
    for _ in range(count):
        if own_codes is None:
            vandal, partner = Client(port, headers=rng.choice(["", PREFER_PAGE])), Client(port)
            own_codes = _set_up_games(vandal, partner)
            partners_token = str(partner.submit("/devices").hook("device-link")).rpartition("/")[2]
        route = rng.choice(routes)
        code = rng.choice([own_codes, own_codes, their_codes])["/d/" not in route]
        reply = _send_bad_request(vandal, route, {"<code>": code, "<token>": partners_token}, rng)
        statuses[reply.status] += 1
        if reply.leads_to and route.endswith(("/delete", "/new-player", "/devices/<token>")):
            own_codes = None  # with nothing left of its own, it would only ever be refused at the door
    return statuses, bystanders_see() == before


def _set_up_games(host: Client, guest: Client) -> tuple[str, str]:
    host.open("/")
    guest.open("/")
    duel, room = (host.post(path).leads_to or "" for path in ("/duels", "/rooms"))
    for client, path in ((guest, duel), (guest, room), (host, room)):
        client.submit(f"{path}/join")
    host.submit(f"{room}/start", activity="knockout")
    return duel.removeprefix("/d/"), room.removeprefix("/r/")


def _send_bad_request(vandal: Client, route: str, known: dict[str, str], rng: Random) -> Reply:
    def mostly(good: str, odds: float) -> str:
        return good if rng.random() < odds else quote(rng.choice(_JUNK), safe="")

    def fill(part: str) -> str:
        return mostly(known.get(part) or rng.choice(["0", "all"]), 0.85) if "<" in part else part

    method, _, pattern = route.partition(" ")
    method = method if rng.random() < 0.9 else rng.choice(["GET", "POST", "PUT", "DELETE"])
    path = "/".join(map(fill, pattern.split("/")))
    fields = {
        name: mostly(rng.choice(good.split()), 0.6) for name, good in _PLAUSIBLE.items() if rng.random() < 0.6
    }
    fields["csrf_token"] = mostly(vandal.fields["csrf_token"], 0.9)
    form = "&".join(f"{name}={value}" for name, value in fields.items())
    cookie = vandal.cookie
    vandal.cookie = "rps_session=" + mostly(cookie.partition("=")[2], 0.9)[:4000]
    # Only the header changes: the connection is to loopback all the same.
    vandal.host = f"127.0.0.1:{vandal.port}" if rng.random() < 0.95 else rng.choice(_BAD_HOSTS)
    if method == "GET":
        reply = vandal.request(method, f"{path}?{form}"[:4000])
    else:
        reply = vandal.request(method, path, form.encode() if rng.random() < 0.95 else rng.randbytes(200))
    vandal.cookie = cookie
    return reply


def routes_of(app: Flask) -> list[str]:
    rules = app.url_map.iter_rules()
    return [
        f"{method} {rule}" for rule in rules for method in ("GET", "POST") if method in (rule.methods or ())
    ]
