"""A runner's process, which is sent lines and answers with lines. Whatever else it prints is its log."""

import os
import signal
import site
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

MOST_MEGABYTES = 1024
LONGEST_LOG = 50_000
LONGEST_LINE = 4096

# What it takes to find and start Python, Java, Node and their libraries.
_NEEDED = "PATH SYSTEMROOT LD_LIBRARY_PATH LANG LC_ALL PYTHONHOME PYTHONPATH JAVA_HOME NODE_PATH".split()


def environment(home: Path) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _NEEDED if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(home)),
        "PYTHONUSERBASE": site.getuserbase(),  # where `pip install --user` puts libraries
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # or the order of a set would differ between runs with one seed
        # NumPy would start a thread, with memory of its own, for each core.
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1"),
    }


def allow_many_pipes() -> None:
    """Each process takes three, and a Mac allows 256 unless it is asked for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 1024), most))


class Process:
    def __init__(self, command: Sequence[str], home: Path) -> None:
        pipe = subprocess.PIPE
        # In a session of its own, it can be ended together with whatever it starts.
        self._popen = subprocess.Popen(
            command,
            cwd=home,
            env=environment(home),
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,
        )
        self.pid = self._popen.pid
        self.answers: SimpleQueue[str] = SimpleQueue()  # an empty one says that it has ended
        self._first_output = self._last_output = b""
        self._readers = [Thread(target=read, daemon=True) for read in (self._read_answers, self._read_log)]
        for reader in self._readers:
            reader.start()

    @property
    def log(self) -> str:
        text = self._first_output[:LONGEST_LOG].decode(errors="replace")
        is_cut = len(self._first_output) > LONGEST_LOG
        return text + f"\n[The rest is left out: the limit is {LONGEST_LOG:,} bytes.]\n" if is_cut else text

    @property
    def last_words(self) -> str:
        return self._last_output.decode(errors="replace")

    def limit_memory(self) -> None:
        if sys.platform == "linux":
            import resource

            with suppress(OSError):  # it has ended already, or has a lower limit
                resource.prlimit(self.pid, resource.RLIMIT_CORE, (0, 0))
                resource.prlimit(self.pid, resource.RLIMIT_DATA, (MOST_MEGABYTES * 2**20,) * 2)

    def send(self, line: str) -> None:
        assert self._popen.stdin
        with suppress(OSError):  # it has ended, as `answers` will say
            os.write(self._popen.stdin.fileno(), f"{line}\n".encode())

    def interrupt(self) -> None:
        """Have it say where it is. Windows has no way to ask."""
        if sys.platform != "win32":
            os.kill(self.pid, signal.SIGINT)

    def end(self) -> int:
        """End it, and any process that it has started. Gives its exit status."""
        if self._popen.returncode is None:
            self._kill()
            self._popen.wait()
            for reader in self._readers:
                reader.join(timeout=1)
            assert self._popen.stdin
            self._popen.stdin.close()
        return self._popen.returncode

    def _kill(self) -> None:
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/f", "/t", "/pid", str(self.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError, PermissionError):  # a Mac refuses a group that has ended
                os.killpg(self.pid, signal.SIGKILL)

    def _read_answers(self) -> None:
        assert self._popen.stdout
        with self._popen.stdout as answers:
            while line := answers.readline(LONGEST_LINE):
                # Node and Java cannot keep every print away from here, so a runner marks its own lines.
                if answer := line.partition(b"rps\t")[2]:
                    self.answers.put(answer.decode(errors="replace"))
        self.answers.put("")

    def _read_log(self) -> None:
        assert self._popen.stderr
        with self._popen.stderr as output:
            while piece := os.read(output.fileno(), 65_536):
                if len(self._first_output) <= LONGEST_LOG:
                    self._first_output += piece
                self._last_output = (self._last_output + piece)[-8192:]
