"""Students' programs: one that a test drives a request at a time, and the starter files as real processes."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Thread
from urllib.parse import urlencode

from harness.client import Client
from harness.servers import wait_until

Form = dict[str, str]
Choose = Callable[[str, str], str]

# What runs each file, if it is installed. .ci/run puts the oldest versions that they are written for in /opt.
RUNS_WITH = {
    "bot.py": shutil.which("/opt/python-3.8/bin/python") or sys.executable,
    "bot.js": shutil.which("/opt/node-18/bin/node") or shutil.which("node"),
    "Bot.java": shutil.which("javac") and shutil.which("java"),
}
_ANSWER = re.compile(r"(?:[ -~]*\n)*(?:turn \S+|wait \S+|bye)\n")


@dataclass
class Program:
    """A client of the protocol, which notes what it is told. `send` posts a form and gives the answer."""

    send: Callable[[Form], str]
    choose: Choose = lambda mine, theirs: "R"
    form: Form = field(default_factory=dict)  # its next request
    matches: list[tuple[str, str]] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    sent: dict[int, str] = field(default_factory=dict)  # the throws of each round that got an answer
    last: str = ""  # the word that its last answer ended with
    sleep_ms: int = 0

    @property
    def rounds(self) -> int:
        return len(self.matches[0][0]) if self.matches else 0

    def call(self) -> list[str]:
        """Send the next request, and take in its answer."""
        answer = self.send(self.form)
        if not _ANSWER.fullmatch(answer):
            raise ConnectionError(f"That is no answer: {answer[:200]!r}")
        if "throws" in self.form:
            self.sent[self.rounds + 1] = self.form["throws"]
        self.sleep_ms = 0
        for line in answer.splitlines():
            self._obey(*line.partition(" ")[::2])
        return answer.splitlines()

    def play_while_asked(self) -> None:
        self.call()
        while self.last == "turn":
            self.call()

    def run(self, stop: Event) -> None:
        """Play on through any failure, as the starter files do."""
        while self.last != "bye" and not stop.is_set():
            try:
                self.call()
            except OSError:
                self.sleep_ms = 100
            stop.wait(self.sleep_ms / 1000)

    def _obey(self, word: str, rest: str) -> None:
        self.last = word
        if word == "say":
            self.said.append(rest)
        elif word == "start":
            self.matches, self.sent = [("", "")] * int(rest), {}
        elif word == "round":
            letters = zip(self.matches, *rest.split(), strict=True)
            self.matches = [(mine + own, theirs + other) for (mine, theirs), own, other in letters]
        elif word == "sleep":
            self.sleep_ms = int(rest)
        elif word == "turn":
            self.form = {"turn": rest, "throws": "".join(self.choose(*match) for match in self.matches)}
        elif word == "wait":
            self.form = {"turn": rest}


def over_http(client: Client, path: str) -> Callable[[Form], str]:
    return lambda form: client.request("POST", path, urlencode(form).encode()).text


class Starter:
    """A starter file, running in a folder of its own. What it prints goes to a file there.

    `name` is the site's name for it, and `saved_as` the student's. Nothing is ever typed into its input.
    """

    def __init__(self, folder: Path, name: str, text: str, saved_as: str = "") -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.name, self.file = folder, name, saved_as or name
        (folder / self.file).write_bytes(text.encode())
        # What follows the options on its command line: what to run, and then the program's own arguments.
        self.arguments = ["Bot" if name == "Bot.java" else self.file]
        self.program = str(RUNS_WITH[name])
        if name == "Bot.java":
            javac = ["javac", "--release", "8", "-encoding", "UTF-8", "-Werror", "-Xlint:all,-options"]
            subprocess.run([*javac, self.file], cwd=folder, check=True)

    @property
    def printed(self) -> str:
        return (self.folder / "printed").read_text()

    @contextmanager
    def running(self, options: Sequence[str] = (), **env: str) -> Iterator[subprocess.Popen[bytes]]:
        inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        with (
            (self.folder / "printed").open("wb") as printed,
            subprocess.Popen(
                [self.program, *options, *self.arguments],
                cwd=self.folder,
                env=inherited | env,
                stdin=subprocess.PIPE,
                stdout=printed,
                stderr=printed,
            ) as process,
        ):
            try:
                yield process
            finally:
                process.kill()

    def run(self, options: Sequence[str] = (), **env: str) -> int:
        """Run it to its end, and give its exit status."""
        with self.running(options, **env) as process:
            try:
                return process.wait(30)
            except subprocess.TimeoutExpired as error:
                error.add_note(f"{self.name} printed:\n{self.printed}")
                raise

    def wait_for(self, words: str, seconds: float = 60) -> None:
        try:
            wait_until(lambda: words in self.printed, repr(words), seconds)
        except TimeoutError as error:
            error.add_note(f"{self.name} printed:\n{self.printed}")
            raise


class Classroom:
    """A room with a league's entries open, on a real server. `root` is the site's sub-path."""

    def __init__(self, connect: Callable[[], Client], rounds: int, root: str = "") -> None:
        self._connect, self.root, self.host = connect, root, connect()
        self.host.open(f"{root}/rooms")
        self.host.submit(f"{root}/rooms")
        self.path = self.host.path
        self.host.submit(f"{self.path}/start", activity="league", rounds=rounds)

    def join(self, name: str) -> Client:
        student = self._connect()
        student.open(self.path)
        student.submit(f"{self.path}/join", name=name)
        return student

    def address_of(self, student: Client) -> str:
        """The whole address that the student's program calls, with a new key."""
        student.post(f"{self.root}/bot/key")
        return student.open(f"{self.root}/bot").hook("bot-url") or ""

    def starter_of(self, student: Client, name: str) -> str:
        self.address_of(student)
        return student.request("GET", f"{self.root}/bot/{name}").text

    def ready(self) -> int:
        return self.host.open(self.path).text.count(" data-ready=")

    def begin(self) -> None:
        assert self.host.submit(f"{self.path}/begin").hook("played"), "The league did not begin"

    def played(self) -> int | None:
        """How many rounds have been played, or None once the league is over."""
        played = self.host.open(self.path).hook("played")
        return None if played is None else int(played)

    def results(self) -> list[dict[str, str]]:
        return self.host.table(f"{self.path}/league.csv")

    @contextmanager
    def projector_open(self) -> Iterator[list[float]]:
        """Do what the projector's scripts do: send three steps a second, and fetch the page at any news.

        Gives the seconds that each step has taken.
        """
        stop, stepping, watching, seconds = Event(), self.host.twin(), self.host.twin(), []

        def step() -> None:
            while not stop.is_set():
                sent = time.monotonic()
                with suppress(OSError):
                    stepping.post(f"{self.path}/step", watched="yes")
                seconds.append(time.monotonic() - sent)
                stop.wait(0.35 - seconds[-1])

        def watch() -> None:
            while not stop.is_set():
                with suppress(OSError, RuntimeError):
                    poll = watching.open(self.path).hook("live")
                    watching.request("GET", f"{poll}?wait=1")
                stop.wait(0.02)

        threads = [Thread(target=step), Thread(target=watch)]
        for thread in threads:
            thread.start()
        try:
            yield seconds
        finally:
            stop.set()
            for thread in threads:
                thread.join()
