"""A public address for this computer: a quick tunnel, made by Cloudflare's `cloudflared`."""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from app.errors import StartupError

# How long a tunnel may take to connect. One that is refused says so within about 15 s.
READY_SECONDS = 30
# A new name can lag its tunnel by 4 s, and whoever looks it up too soon is refused for half an hour.
NAMING_SECONDS = 6
# How long cloudflared may take to stop, before it is killed.
STOPPING_SECONDS = 3

_HOW_TO_INSTALL = {
    "darwin": "run `brew install cloudflared`",
    "win32": "run `winget install --id Cloudflare.cloudflared`, open a new terminal",
}
_PACKAGES = "install its .deb, .rpm or plain program from https://github.com/cloudflare/cloudflared/releases"


@dataclass(frozen=True)
class Tunnel:
    process: subprocess.Popen[bytes]
    metrics_port: int
    log: Path

    def wait_for_address(self) -> str:
        """The public address, once it works. A tunnel has its name before that, and may never connect."""
        deadline = time.monotonic() + READY_SECONDS
        while time.monotonic() < deadline:
            if self.has_ended():
                raise StartupError(self._why_refused())
            if self.is_ready() and (named := self._ask("/quicktunnel")):
                return f"https://{json.loads(named)['hostname']}"
            time.sleep(0.1)
        raise StartupError(
            f"The tunnel did not connect in {READY_SECONDS} s, so this network may block its port, 7844: "
            "try a phone's hotspot, or use --share on this Wi-Fi."
        )

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def is_ready(self) -> bool:
        """cloudflared outlives its connection, as after a laptop's sleep, and tries again for good."""
        return self._ask("/ready") is not None

    def _why_refused(self) -> str:
        if b"429 Too Many Requests" in self.log.read_bytes():
            return "Cloudflare has given this network too many tunnels: wait a while, or use --share."
        return f"No tunnel was given ({self.last_words()}): check the internet connection and try again."

    def last_words(self) -> str:
        lines = self.log.read_text("utf-8", errors="replace").strip().splitlines()
        return f"cloudflared last said: {lines[-1][:300]}" if lines else "cloudflared said nothing"

    def _ask(self, path: str) -> bytes | None:
        metrics = HTTPConnection("127.0.0.1", self.metrics_port, timeout=2)
        with closing(metrics), suppress(OSError, HTTPException):
            metrics.request("GET", path)
            if (answer := metrics.getresponse()).status == 200:
                return answer.read()
        return None


@contextmanager
def opened_to(port: int) -> Iterator[Tunnel]:
    """Runs cloudflared for as long as the block lasts."""
    program = shutil.which("cloudflared")
    if program is None:
        how = _HOW_TO_INSTALL.get(sys.platform, _PACKAGES)
        raise StartupError(f"Going online needs the free program cloudflared: {how}, and try again.")
    with tempfile.TemporaryDirectory(prefix="rps-tunnel-") as folder:
        # An empty configuration, because the user's own may stop a quick tunnel from working.
        config, log, metrics_port = Path(folder, "config.yml"), Path(folder, "log"), _free_port()
        config.touch()
        command = [program, "tunnel", "--config", str(config), "--no-autoupdate", "--grace-period", "1s"]
        command += ["--protocol", "http2"]  # or it would insist on QUIC, and many networks block UDP
        command += ["--metrics", f"127.0.0.1:{metrics_port}", "--url", f"http://127.0.0.1:{port}"]
        process = _start(command, log)
        try:
            yield Tunnel(process, metrics_port, log)
        finally:
            _stop(process)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _start(command: list[str], log: Path) -> subprocess.Popen[bytes]:
    # A file, because a pipe that nobody reads fills up and stalls the tunnel.
    with log.open("wb") as output:
        try:
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        except OSError as error:
            raise StartupError(f"Cannot run {command[0]} ({error.strerror}): install it again.") from None


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(STOPPING_SECONDS)
    process.kill()
    process.wait()
