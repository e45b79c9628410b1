"""The site in a process of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from threading import Event, Thread
from typing import Self

ROOT = Path(__file__).resolve().parents[1]
SETTINGS = (
    "PORT WEB_CONCURRENCY DATA_DIR DATABASE_URL DATABASE_POOL_SIZE SECRET_KEY "
    "BASE_URL TRUSTED_PROXIES RATELIMIT_ENABLED"
).split()

# `rps serve` as it runs on Windows.
AS_ON_WINDOWS = [
    sys.executable,
    "-c",
    "import sys; sys.modules.update(dict.fromkeys(['gunicorn', 'resource', 'uvicorn_worker', 'uvloop'])); "
    "from app import cli, server; server.serve = server.serve_in_one_process; cli.main()",
    "serve",
]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(ready: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not ready():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.02)


class Server:
    """gunicorn with the project's own configuration, unless another command is given."""

    def __init__(
        self,
        folder: Path,
        command: Sequence[str] = (),
        cwd: Path = ROOT,
        options: Sequence[str] = (),
        **settings: str,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.port = int(settings.get("PORT") or free_port())
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder = folder
        self.stdout, self.stderr = folder / "stdout.log", folder / "stderr.log"
        gunicorn = [sys.executable, "-m", "gunicorn", "--bind", f"127.0.0.1:{self.port}", *options]
        self.command = command or [*gunicorn, "wsgi:app"]
        self.cwd = cwd
        inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
        self.env = inherited | {"DATA_DIR": str(folder), "PORT": str(self.port)} | settings
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self.kill()
        if error:
            error.add_note(f"The log of the server in {self.cwd} ends:\n{self.stdout.read_text()[-2000:]}")

    def launch(self) -> subprocess.Popen[bytes]:
        with self.stdout.open("ab") as stdout, self.stderr.open("ab") as stderr:
            self.process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.env, stdout=stdout, stderr=stderr, start_new_session=True
            )
        return self.process

    def start(self) -> Self:
        process = self.process or self.launch()
        wait_until(lambda: process.poll() is not None or self.answers(), "the server to start")
        if process.poll() is not None:
            raise RuntimeError(f"The server stopped: {self.stdout.read_text()}{self.stderr.read_text()}")
        return self

    def answers(self) -> bool:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    def kill(self) -> None:
        """kill -9, for the master and its workers at once."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            wait_until(lambda: not accepts(self.port), "the workers to die")

    def restart(self) -> None:
        self.kill()
        self.start()

    @contextmanager
    def held_to(self, share: float) -> Iterator[None]:
        """Let it run for only this share of each tenth of a second, as a container's CPU limit does."""
        assert self.process
        group, done = self.process.pid, Event()

        def stop_and_go() -> None:
            while share < 1 and not done.wait(0.1 * share):
                os.killpg(group, signal.SIGSTOP)
                time.sleep(0.1 * (1 - share))
                os.killpg(group, signal.SIGCONT)

        holding = Thread(target=stop_and_go)
        holding.start()
        try:
            yield
        finally:
            done.set()
            holding.join()

    def workers(self) -> list[int]:
        assert self.process
        found = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True, text=True)
        return [int(pid) for pid in found.stdout.split()]

    def cpu_meter(self) -> Callable[[], float]:
        """Reads the seconds of CPU that the workers have used, on Linux."""
        files = [Path(f"/proc/{worker}/stat") for worker in self._all_workers()]

        def read() -> float:
            fields = [file.read_text().rpartition(")")[2].split() for file in files]
            return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")

        return read

    def megabytes(self) -> list[float]:
        """Each worker's resident memory, on Linux."""
        pages = [int(Path(f"/proc/{worker}/statm").read_text().split()[1]) for worker in self.workers()]
        return [count * os.sysconf("SC_PAGE_SIZE") / 2**20 for count in pages]

    def _all_workers(self) -> list[int]:
        wanted = int(self.env.get("WEB_CONCURRENCY", 2))
        wait_until(lambda: len(self.workers()) == wanted, "every worker to start")
        return self.workers()
