"""`rps serve --online`, with the stand-in for cloudflared as the only program on its PATH."""

import json
import secrets
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Literal, Self

from harness import cloudflared
from harness.client import Client
from harness.servers import Server, free_port, wait_until

ONLINE = (sys.executable, "-m", "app", "serve", "--online")

# A "stuck" tunnel works, and then does not stop when it is told to.
Mode = Literal["works", "refused", "too-many", "never-ready", "no-udp", "slow-name", "stuck"]


class Online(Server):
    """`port` is this computer's way in. A `Client` on `public_port` comes through the tunnel.

    The public name is under `.test`, which nobody can own, and nothing looks it up: a browser is launched
    with `chromium_arguments`, which lead it to loopback. It needs `https=True`, and so `openssl`.
    `delay` is the seconds that a request, and then its answer, spend in the tunnel.
    """

    def __init__(
        self,
        folder: Path,
        mode: Mode = "works",
        delay: float = 0,
        https: bool = False,
        command: Sequence[str] = ONLINE,
        settings: dict[str, str] | None = None,
    ) -> None:
        super().__init__(folder, command=command)
        self.public_port, self.tls_port, self.hostname = free_port(), free_port(), ""
        self.programs = folder / "programs"
        self.programs.mkdir(exist_ok=True)
        self.env |= (settings or {}) | {"PATH": str(self.programs)}
        self._plan = {
            "mode": mode,
            "delay": delay,
            "port": self.public_port,
            "tls_port": self.tls_port,
            "certificate": _self_signed(self.programs / "tls.pem") if https else None,
        }
        stand_in = [sys.executable, "-I", cloudflared.__file__, str(self.programs / "plan.json")]
        (self.programs / "cloudflared").write_text(f'#!/bin/sh\nexec {shlex.join(stand_in)} "$@"\n')
        (self.programs / "cloudflared").chmod(0o755)

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def launch(self) -> subprocess.Popen[bytes]:
        self.hostname = f"words-{secrets.token_hex(4)}.tunnel.test"  # a new one at every start
        (self.programs / "plan.json").write_text(json.dumps(self._plan | {"hostname": self.hostname}))
        return super().launch()

    def wait_until_it_says(self, words: str) -> None:
        wait_until(lambda: words in self.stdout.read_text(), repr(words))

    @property
    def public_url(self) -> str:
        return f"https://{self.hostname}"

    @property
    def chromium_arguments(self) -> list[str]:
        rules = f"MAP *.tunnel.test 127.0.0.1:{self.tls_port}, MAP * ~NOTFOUND, EXCLUDE localhost"
        return [f"--host-resolver-rules={rules}", "--no-proxy-server", "--ignore-certificate-errors"]

    @property
    def tunnel_pid(self) -> int:
        """Kill it, and the tunnel has died. SIGUSR1 makes it lose its connection, or regain it."""
        return int((self.programs / "pid").read_text())

    def counts(self) -> dict[str, int]:
        """The tunnel's requests: `forwarded`, `refused`, `in_flight` and `most_in_flight`."""
        return dict(json.loads(Client(self.public_port).request("GET", cloudflared.COUNTS_PATH).text))

    @contextmanager
    def full(self) -> Iterator[None]:
        """Meanwhile the tunnel refuses every request."""
        with ExitStack() as others:
            for _ in range(cloudflared.MOST_IN_FLIGHT):
                other = others.enter_context(closing(Client(self.public_port)))
                other.send(other.message("GET", cloudflared.STALL_PATH))
            wait_until(lambda: self.counts()["in_flight"] >= cloudflared.MOST_IN_FLIGHT, "the tunnel to fill")
            yield

    def workers(self) -> list[int]:
        masters = ",".join(map(str, super().workers()))
        found = subprocess.run(["pgrep", "-P", masters], capture_output=True, text=True)
        return [int(pid) for pid in found.stdout.split()]


def _self_signed(file: Path) -> str:
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "-"]
    request = ["openssl", "req", "-x509", "-subj", "/CN=tunnel.test", *key]
    file.write_bytes(subprocess.run(request, capture_output=True, check=True).stdout)
    return str(file)
