"""The command that starts an entry's runner, for each language. The runners are in `runners/`."""

import codecs
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from app.folder.entries import Entry
from app.folder.process import MOST_MEGABYTES, environment

RUNNERS = Path(__file__).parent / "runners"
# Only a safety net: the compiler runs none of the student's code.
SECONDS_TO_COMPILE = 120

_PUBLIC_CLASS = re.compile(
    rb"(?m)^public\s+(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\s+(\w+)"
)
_PACKAGE = re.compile(rb"(?m)^package\s+([\w.]+)")
_COMPILER_ERROR = re.compile(r"(\w+\.java):(\d+): error: (.*)")


@dataclass(frozen=True)
class Launch:
    """How to start an entry, or else why that cannot be done."""

    entry: Entry
    command: tuple[str, ...] = ()
    limits_own_memory: bool = False
    problem: str = ""
    place: str = ""  # of the problem, such as "line 3"
    log: str = ""


def prepare(entry: Entry, scratch: Path) -> Launch:
    if entry.problem:
        return Launch(entry, problem=entry.problem)
    try:
        match entry.file.suffix.lower():
            case ".py":
                return _python(entry)
            case ".js":
                return _javascript(entry)
            case _:
                return _java(entry, Path(tempfile.mkdtemp(dir=scratch)))
    except (OSError, subprocess.TimeoutExpired) as error:
        return Launch(entry, problem=str(error))


def _python(entry: Entry) -> Launch:
    # -B writes no __pycache__ into the class's folder, and -P keeps the runners from being imported.
    runner = (sys.executable, "-B", "-P", str(RUNNERS / "runner.py"))
    return Launch(entry, (*runner, str(entry.file), "own" if entry.has_own_folder else "shared"))


def _javascript(entry: Entry) -> Launch:
    if not (node := shutil.which("node")):
        return Launch(entry, problem="it needs Node, which is not installed")
    # A loop that never ends lets no other code run, so only --trace-sigint can say where it is.
    options = ("--trace-sigint", "--experimental-vm-modules", "--no-warnings")
    heap = f"--max-old-space-size={MOST_MEGABYTES}"
    return Launch(entry, (node, *options, heap, str(RUNNERS / "runner.cjs"), str(entry.file)))


def _java(entry: Entry, build: Path) -> Launch:
    java, javac = shutil.which("java"), shutil.which("javac")
    if not (java and javac):
        return Launch(entry, problem="it needs Java with its compiler (a JDK), which is not installed")
    for helper in entry.file.parent.rglob("[!.]*.java") if entry.has_own_folder else ():
        _copy_java(helper, build, helper.name)
    source = _copy_java(entry.file, build, "Bot.java")
    if errors := _compile(javac, source, build):
        return _uncompiled(entry, source.name, errors)
    # Many of these run at once, so each does without the threads that would serve one large program.
    options = (f"-Xmx{MOST_MEGABYTES}m", "-Xms8m", "-XX:+UseSerialGC", "-XX:-UsePerfData")
    command = (java, *options, "-cp", str(build), "rps.Runner", str(build), source.name)
    return Launch(entry, command, limits_own_memory=True)


def _copy_java(file: Path, build: Path, usual_name: str) -> Path:
    """The compiler refuses a byte order mark, and wants a file named and placed as its class is."""
    source = file.read_bytes().removeprefix(codecs.BOM_UTF8)
    public, package = _PUBLIC_CLASS.search(source), _PACKAGE.search(source)
    folder = build.joinpath(*package[1].decode().split(".")) if package else build
    folder.mkdir(parents=True, exist_ok=True)
    copy = folder / (f"{public[1].decode()}.java" if public else usual_name)
    copy.write_bytes(source)
    return copy


def _compile(javac: str, source: Path, build: Path) -> str:
    """The compiler's complaints, if it fails."""
    options = ("-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en", "-encoding", "UTF-8", "-proc:none")
    compiled = subprocess.run(
        [javac, *options, "-d", ".", source.relative_to(build), RUNNERS / "Runner.java"],
        cwd=build,
        env=environment(build),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=SECONDS_TO_COMPILE,
    )
    return (compiled.stderr.decode(errors="replace") or "javac failed") if compiled.returncode else ""


def _uncompiled(entry: Entry, source: str, errors: str) -> Launch:
    if not (first := _COMPILER_ERROR.search(errors)):
        return Launch(entry, problem=f"it does not compile: {errors.splitlines()[0]}", log=errors)
    file, line, message = first.groups()
    place = f"line {line}" if file == source else f"line {line} of {file}"
    return Launch(entry, problem=f"it does not compile: {message}", place=place, log=errors)
