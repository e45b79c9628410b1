"""Plays one Python file, with a copy of it for each match. `app/folder/program.py` has the protocol.

It is run as a script, once for each entry, so it imports nothing from the site.
"""

import builtins
import faulthandler
import os
import random
import signal
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from os import _exit as end_process
from pathlib import Path
from runpy import run_path
from types import CodeType, FrameType, ModuleType
from typing import NoReturn

FILE, HAS_OWN_FOLDER = Path(sys.argv[1]), sys.argv[2] == "own"
FOLDER = f"{FILE.parent}{os.sep}"
END_OF_STUDENTS_PART = b"The rest talks to the site"
# It is read by its path, since an import would take the name `forms` from the student.
forms = run_path(str(Path(__file__).with_name("forms.py")))

# The referee's pipes move aside, so that the bot's prints go to its log and it has nothing to read.
requests, answers = os.fdopen(os.dup(0)), os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)

outputs = {sys.stdout}  # if a bot replaces one, Python would close the log along with it
spare_memory = [bytes(4_000_000)]  # it is given back when there is no more, to be able to say so
reported: set[str] = set()
libraries = set(sys.modules)


class Match:
    def __init__(self, code: CodeType, rounds: int) -> None:
        self.mine = self.theirs = ""
        self.copy = run_own_copy(code)
        self.choose = forms["as_choose"](self.copy, rounds, is_students)
        if not self.choose:
            leave("out", "", "it has no choose(mine, theirs), nor a function in another course's form")

    def throw(self) -> str:
        sys.modules[self.copy.__name__] = self.copy
        try:
            return str(self.choose(self.mine, self.theirs))
        except (SystemExit, MemoryError):
            raise
        except BaseException as error:
            if (place := place_of(error)) not in reported:
                reported.add(place)
                say("forfeit", place, logged(error))
            return "?"


def is_students_file(file: str) -> bool:
    # A shared folder may be a home folder, with Python itself somewhere below it.
    if not file.startswith(FOLDER) or "site-packages" in file:
        return False
    return HAS_OWN_FOLDER or os.sep not in file.removeprefix(FOLDER)


def is_students(module_name: str) -> bool:
    module = getattr(sys.modules.get(module_name), "__dict__", {})
    return any(map(is_students_file, [module.get("__file__") or "", *module.get("__path__", ())]))


def run_own_copy(code: CodeType) -> ModuleType:
    imported = sys.modules.keys() - libraries
    libraries.update([name for name in imported if not is_students(name)])
    for name in imported - libraries:
        del sys.modules[name]  # so that the student's other files are copied too
    copy = sys.modules["your_bot"] = ModuleType("your_bot")  # dataclasses and pickle look for it there
    copy.__file__ = str(FILE)
    exec(code, vars(copy))
    outputs.add(sys.stdout)
    return copy


def students_part() -> CodeType:
    # It stays in bytes, so that Python decodes it as it would any file.
    lines = FILE.read_bytes().splitlines(keepends=True)
    ends = [number for number, line in enumerate(lines) if END_OF_STUDENTS_PART in line]
    return compile(b"".join(lines[: ends[-1]] if ends else lines), FILE, "exec")


def place_among(steps: Iterable[tuple[str, int | None]]) -> str:
    """The first of these files and lines that is the student's."""
    for file, line in steps:
        if line and is_students_file(file):
            return f"line {line}" if file == str(FILE) else f"line {line} of {Path(file).name}"
    return ""


def place_of(error: BaseException) -> str:
    steps = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    unread = [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    return place_among([*unread, *reversed(steps)])


def place_now(frame: FrameType | None) -> str:
    return place_among((each.f_code.co_filename, line) for each, line in traceback.walk_stack(frame))


def logged(error: BaseException) -> str:
    """Put an error in the log, and give it as one line."""
    if isinstance(error, forms["NoGestureError"]):
        return str(error)
    steps = error.__traceback__
    while steps and not is_students_file(steps.tb_frame.f_code.co_filename):
        steps = steps.tb_next  # ours, which would only puzzle a student
    with suppress(ValueError):  # the bot has closed its log
        traceback.print_exception(type(error), error, steps, file=sys.__stdout__)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


def say(word: str, place: str = "", text: str = "") -> None:
    with suppress(Exception):
        for output in outputs:
            output.flush()
    os.write(answers, f"rps\t{word}\t{place}\t{' '.join(text[:500].split())}\n".encode(errors="replace"))


def leave(word: str, place: str, text: str = "") -> NoReturn:
    say(word, place, text)
    end_process(0)  # which the bot can neither catch nor hold up with a thread


def refuse_input(*_prompt: object) -> NoReturn:
    raise EOFError("it asks for input, and nobody can type during a match")


def refuse_fork() -> NoReturn:
    # Both halves would answer, and a loop of forks would stop the whole computer.
    leave("out", place_now(sys._getframe()), "it forks, and a bot has only one process")


def set_the_scene() -> None:
    # A classmate's `random.py` must not take the place of the library.
    sys.path.insert(0 if HAS_OWN_FOLDER else len(sys.path), str(FILE.parent))
    sys.argv = [str(FILE)]
    signal.signal(signal.SIGINT, lambda _, frame: leave("ending", place_now(frame)))
    vars(builtins).update(input=refuse_input)
    vars(os).update(fork=refuse_fork, _exit=lambda _: leave("ending", place_now(sys._getframe())))
    faulthandler.enable()  # for the log, should Python itself crash


def play() -> None:
    code, matches = students_part(), list[Match]()
    for request in requests:
        match request.split():
            case ["start", count, rounds, seed]:
                random.seed(int(seed))
                matches.clear()
                matches.extend(Match(code, int(rounds)) for _ in range(int(count)))
                say("done")
            case ["turn", *last_round]:
                for each, mine, theirs in zip(matches, *last_round, strict=True) if last_round else ():
                    each.mine, each.theirs = each.mine + mine, each.theirs + theirs
                say("done", text="".join([each.throw() for each in matches]))


set_the_scene()
try:
    play()
except MemoryError as error:
    spare_memory.clear()
    leave("memory", place_of(error))
except SystemExit as error:
    leave("ending", place_of(error))
except BaseException as error:
    leave("out", place_of(error), logged(error))
end_process(0)
