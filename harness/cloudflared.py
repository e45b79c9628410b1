"""A stand-in for `cloudflared tunnel`, and for Cloudflare behind it. It keeps to loopback.

`harness.tunnels` puts it on the PATH. Its first argument is a JSON file that says how to behave.
"""

import argparse
import asyncio
import json
import os
import signal
import ssl
import sys
import time
from asyncio import IncompleteReadError, StreamReader, StreamWriter
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

MOST_IN_FLIGHT = 200
# Every visitor's address, as it is in a school. It is one of those kept for documentation.
VISITOR = "203.0.113.7"
# Neither is forwarded. One answers with the stand-in's own counts, and the other stays in flight for good.
COUNTS_PATH, STALL_PATH = "/stand-in/counts", "/stand-in/stall"
CONNECTING_SECONDS = 0.3
# How long a "slow-name" takes to exist. Whoever asks before that spoils it for good.
NAMING_SECONDS = 4


def log(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def answer(status: str, body: str = "") -> bytes:
    return f"HTTP/1.1 {status}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def header(head: bytes, name: str) -> str:
    fields = (line.partition(":") for line in head.decode("latin-1").split("\r\n")[1:])
    return ", ".join(value.strip() for key, _, value in fields if key.lower() == name)


async def read_message(stream: StreamReader) -> tuple[bytes, bytes]:
    head = await stream.readuntil(b"\r\n\r\n")
    if header(head, "transfer-encoding") != "chunked":
        return head, await stream.readexactly(int(header(head, "content-length") or 0))
    body, size = b"", -1
    while size:
        line = await stream.readuntil(b"\r\n")
        size = int(line, 16)
        body += line + await stream.readexactly(size + 2)
    return head, body


class Edge:
    def __init__(self, plan: dict[str, Any], site_port: int, protocol: str) -> None:
        self.is_blocked = plan["mode"] == "never-ready" or (plan["mode"] == "no-udp" and protocol != "http2")
        self.is_lost = self.name_is_spoilt = False
        self.plan, self.site_port, self.started = plan, site_port, time.monotonic()
        self.in_flight: set[StreamWriter] = set()
        self.counts = {"forwarded": 0, "refused": 0, "most_in_flight": 0}

    @property
    def is_ready(self) -> bool:
        return not (self.is_blocked or self.is_lost) and time.monotonic() > self.started + CONNECTING_SECONDS

    def lose_or_regain_connection(self) -> None:
        self.is_lost = not self.is_lost

    def _name_exists(self) -> bool:
        is_early = time.monotonic() < self.started + CONNECTING_SECONDS + NAMING_SECONDS
        self.name_is_spoilt |= is_early and self.plan["mode"] == "slow-name"
        return not self.name_is_spoilt

    async def tell_metrics(self, reader: StreamReader, writer: StreamWriter) -> None:
        with closing(writer), suppress(OSError, IncompleteReadError):
            path = (await read_message(reader))[0].split()[1]
            if path == b"/quicktunnel":
                writer.write(answer("200 OK", json.dumps({"hostname": self.plan["hostname"]})))
            elif path == b"/ready":
                writer.write(answer("200 OK" if self.is_ready else "503 Service Unavailable", "{}"))
            else:
                writer.write(answer("404 Not Found"))

    async def admit(self, from_visitor: StreamReader, visitor: StreamWriter) -> None:
        """One visitor's connection, with one to the site behind it. When either end hangs up, both close."""
        with closing(visitor):
            try:
                from_site, site = await asyncio.open_connection("127.0.0.1", self.site_port)
            except OSError:
                visitor.write(answer("502 Bad Gateway"))
                return
            answers = asyncio.create_task(self._pass_answers(from_site, visitor))
            with closing(site), suppress(OSError, IncompleteReadError):
                while True:
                    await self._pass_request(*await read_message(from_visitor), visitor, site)
            answers.cancel()
            self.in_flight.discard(visitor)

    async def _pass_request(
        self, head: bytes, body: bytes, visitor: StreamWriter, site: StreamWriter
    ) -> None:
        path = head.split()[1].decode("latin-1")
        if path == COUNTS_PATH:
            visitor.write(answer("200 OK", json.dumps(self.counts | {"in_flight": len(self.in_flight)})))
        elif path == STALL_PATH:
            self.in_flight.add(visitor)
        elif not self._name_exists() or not self.is_ready:
            visitor.write(answer("530 No Tunnel"))
        elif len(self.in_flight) >= MOST_IN_FLIGHT:
            self.counts["refused"] += 1
            visitor.write(answer("429 Too Many Requests"))
        else:
            self.in_flight.add(visitor)
            self.counts["forwarded"] += 1
            self.counts["most_in_flight"] = max(self.counts["most_in_flight"], len(self.in_flight))
            await asyncio.sleep(self.plan["delay"])
            site.write(self._forwarded(head) + body)

    async def _pass_answers(self, from_site: StreamReader, visitor: StreamWriter) -> None:
        with closing(visitor), suppress(OSError, IncompleteReadError):
            while True:
                head, body = await read_message(from_site)
                await asyncio.sleep(self.plan["delay"])
                self.in_flight.discard(visitor)
                visitor.write(head + body)

    def _forwarded(self, head: bytes) -> bytes:
        """All else passes as it came, a visitor's own X-Forwarded-Host and -Prefix included."""
        own = {
            "host": self.plan["hostname"],
            "x-forwarded-proto": "https",
            "x-forwarded-for": ", ".join(filter(None, [header(head, "x-forwarded-for"), VISITOR])),
        }
        first, *lines = head.decode("latin-1").removesuffix("\r\n\r\n").split("\r\n")
        kept = [line for line in lines if line.partition(":")[0].lower() not in own]
        added = [f"{name}: {value}" for name, value in own.items()]
        return "\r\n".join([first, *kept, *added, "", ""]).encode("latin-1")


def loopback_port(address: str) -> int:
    host, _, port = address.removeprefix("http://").partition(":")
    if host != "127.0.0.1":
        sys.exit(f"The stand-in keeps to 127.0.0.1, and was given {address}")
    return int(port)


async def run(plan: dict[str, Any], options: argparse.Namespace) -> None:
    edge, told_to_stop = Edge(plan, loopback_port(options.url), options.protocol), asyncio.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(each, told_to_stop.set)
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, edge.lose_or_regain_connection)
    await asyncio.start_server(edge.admit, "127.0.0.1", plan["port"], backlog=2048)
    if plan["certificate"]:
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(plan["certificate"])
        await asyncio.start_server(edge.admit, "127.0.0.1", plan["tls_port"], ssl=tls)
    await asyncio.start_server(edge.tell_metrics, "127.0.0.1", loopback_port(options.metrics))
    for _ in range(2000):  # more than a pipe holds
        log(f"INF Your quick Tunnel has been created! Visit it at https://{plan['hostname']}")
    await told_to_stop.wait()
    log("INF Initiating graceful shutdown")
    deadline = time.monotonic() + float(options.grace_period.removesuffix("s"))
    while plan["mode"] == "stuck" or (edge.in_flight and time.monotonic() < deadline):
        await asyncio.sleep(0.02)
    os._exit(0)  # with no word about the connections that are still open


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("plan", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--config", type=Path, default=Path.home() / ".cloudflared" / "config.yml")
    parser.add_argument("--grace-period", default="30s")
    parser.add_argument("--protocol", choices=["quic", "http2"], default="quic")
    parser.add_argument("--metrics", required=True)
    parser.add_argument("--url", required=True)
    options = parser.parse_args()
    plan = json.loads(options.plan.read_text())
    options.plan.with_name("pid").write_text(str(os.getpid()))
    log("INF Requesting new quick Tunnel")
    if options.config.exists() and options.config.read_text():
        sys.exit("ERR A quick tunnel does not work with this configuration")
    if plan["mode"] == "refused":
        sys.exit("ERR failed to request quick Tunnel")
    if plan["mode"] == "too-many":
        log('ERR The answer is no JSON status_code="429 Too Many Requests"')
        sys.exit("failed to read quick Tunnel")
    asyncio.run(run(plan, options))


if __name__ == "__main__":
    main()
