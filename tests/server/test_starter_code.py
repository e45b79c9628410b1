"""What a starter file does with the student's part of it."""

import re
import sys

import pytest

from harness.programs import Starter
from tests.server.starters import Site, each_language, needs_all_three, starter_text

pytestmark = needs_all_three

COUNTING = ["RRR", "PPP", "SSS", "RRR"]


def part_for(name, body, before=""):
    """A student's part in which `before` is line 2, and the body of `choose` is line 4."""
    return {
        "bot.py": f"import time\n{before}\ndef choose(mine, theirs):\n    {body}\n",
        "bot.js": f"\n{before}\nfunction choose(mine, theirs) {{\n{body}\n}}",
        "Bot.java": f"class Bot {{ static class Player {{\n{before}\n"
        f"String choose(String mine, String theirs) throws Exception {{\n{body}\n}} }}",
    }[name]


def play(folder, name, part, **shape):
    with Site(**shape) as site:
        starter = Starter(folder, name, starter_text(name, site.address, part))
        assert starter.run() == 0, starter.printed
    return site.throws, starter.printed


@each_language
def test_a_variable_remembers_one_match_and_starts_afresh_for_the_next_series(tmp_path, name):
    body, before = {
        "bot.py": ('seen.append(1); return "SRP"[len(seen) % 3]', "seen = []"),
        "bot.js": ('return "RPS"[calls++ % 3]', "let calls = 0"),
        "Bot.java": ('return "" + "RPS".charAt(calls++ % 3);', "int calls;"),
    }[name]
    assert play(tmp_path, name, part_for(name, body, before), series=2)[0] == COUNTING * 2


@pytest.mark.parametrize(
    ("body", "before"),
    [('return "RPS"[calls++ % 3]', "calls = 0"), ('globalThis.calls ??= 0; return "RPS"[calls++ % 3]', "")],
)
def test_so_does_a_javascript_variable_that_was_never_declared(tmp_path, body, before):
    assert play(tmp_path, "bot.js", part_for("bot.js", body, before))[0] == COUNTING


@pytest.mark.parametrize(
    ("name", "file", "helper", "before"),
    [
        (
            "bot.py",
            "site_bot.py",
            "import itertools; turn = itertools.cycle('RPS').__next__",
            "from site_bot import turn",
        ),
        (
            "bot.js",
            "site_bot.js",
            "let n = 0; module.exports = () => 'RPS'[n++ % 3]",
            "turn = require('./site_bot')",
        ),
    ],
    ids=["bot.py", "bot.js"],
)
def test_so_does_a_variable_in_another_file_of_the_students(tmp_path, name, file, helper, before):
    (tmp_path / file).write_text(helper)
    assert play(tmp_path, name, part_for(name, "return turn()", before))[0] == COUNTING


def test_javascript_may_be_a_module_that_imports(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    body = 'return calls < 3 ? "RPS"[calls++] : readFileSync(0)'
    part = part_for("bot.js", body, 'import { readFileSync } from "node:fs"; let calls = 0')
    throws, printed = play(tmp_path, "bot.js", part)
    assert throws == [*COUNTING[:3], "???"]
    assert "Problem in line 4: Error: nobody can type" in printed


@pytest.mark.parametrize("name", ["bot.py", "bot.js"])
def test_editing_the_file_while_it_runs_changes_nothing(tmp_path, name):
    body = {
        "bot.py": 'open("bot.py", "w").write("half (done"); return "P"',
        "bot.js": 'require("fs").writeFileSync("bot.js", "half (done"); return "P"',
    }[name]
    assert play(tmp_path, name, part_for(name, body))[0] == ["PPP"] * 4


@pytest.mark.parametrize(
    ("name", "options", "command"),
    [
        ("bot.py", ["-c"], "import bot; print(bot.choose('', ''), bot.time.__name__, bot.str)"),
        ("bot.js", ["-e"], "require('./bot.js'); console.log('P time 3')"),
        ("bot.js", [], "other.js"),
    ],
)
def test_importing_the_file_plays_nothing_and_leaves_the_students_names_alone(
    tmp_path, name, options, command
):
    (tmp_path / "other.js").write_text("require('./bot.js'); console.log('P time 3')")
    with Site() as site:
        starter = Starter(
            tmp_path, name, starter_text(name, site.address, part_for(name, 'return "P"', "str = 3"))
        )
        starter.arguments = [command]
        assert starter.run(options) == 0
    assert (site.connections, starter.printed) == (0, "P time 3\n")


@pytest.mark.parametrize(
    ("name", "say", "setting_up"),
    [
        ("bot.py", "print", "import sys; sys.stdout.reconfigure(encoding='utf-8')"),
        (
            "bot.py",
            "print",
            "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer, write_through=True)",
        ),
        ("bot.js", "console.log", ""),
    ],
)
def test_prints_outside_choose_show_once_and_those_inside_it_every_time(tmp_path, name, say, setting_up):
    before = f"say = {say}; say('Loading'); {setting_up}"
    _, printed = play(tmp_path, name, part_for(name, "say('Thinking'); return 'R'", before), series=2)
    assert (printed.count("Loading"), printed.count("Thinking")) == (1, 24)


@each_language
def test_reading_the_keyboard_is_reported_and_forfeits(tmp_path, name):
    body = {
        "bot.py": 'return input("Your move: ")',
        "bot.js": 'return require("fs").readFileSync(0, "utf8")',
        "Bot.java": "return new java.util.Scanner(System.in).nextLine();",
    }[name]
    throws, printed = play(tmp_path, name, part_for(name, body))
    assert throws == ["???"] * 4
    assert re.fullmatch(r"Problem in line 4: .*nobody can type.*\nThe end.\n", printed)


@each_language
def test_an_error_in_a_helper_is_reported_once_with_its_line(tmp_path, name):
    body, before = {
        "bot.py": ("return throw(0)", "def throw(n): return __import__('random').choice([])"),
        "bot.js": ("return main()", "function main() { return JSON.parse('{') }"),
        "Bot.java": ("return main(null);", "static String main(String s) { return s.trim(); }"),
    }[name]
    _, printed = play(tmp_path, name, part_for(name, body, before), matches=100, rounds=200)
    assert re.findall("Problem in (.*?):", printed) == ["line 2"]


def test_an_error_in_a_static_field_is_reported_once_with_its_line(tmp_path):
    part = part_for("Bot.java", 'return "R";', 'static int size = Integer.parseInt("many");')
    _, printed = play(tmp_path, "Bot.java", part)
    assert re.fullmatch(r"Problem in line 2: .*NumberFormatException.*\nThe end.\n", printed)


@pytest.mark.parametrize("name", ["bot.py", "bot.js"])
def test_a_part_without_choose_is_told_so(tmp_path, name):
    _, printed = play(tmp_path, name, part_for(name, "return 1").replace("choose", "chose"))
    assert re.fullmatch(r"Problem in .*: .*choose.*\nThe end.\n", printed)


def pause(name, milliseconds):
    return {
        "bot.py": f"time.sleep({milliseconds / 1000});",
        "bot.js": f"Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, {milliseconds});",
        "Bot.java": f"Thread.sleep({milliseconds});",
    }[name]


@each_language
def test_a_slow_choose_is_warned_early_and_at_the_end_with_its_time_and_the_limit(tmp_path, name):
    say = {"bot.py": "print", "bot.js": "console.log", "Bot.java": "System.out.println"}[name]
    _, printed = play(tmp_path, name, part_for(name, f'{pause(name, 60)} {say}("."); return "R";'), rounds=6)
    early, last = re.findall(r"Slow: choose\(\) takes (\d+) ms.* 27 ms in a class of 30.*\n(\.?)", printed)
    assert (early[1], last[1]) == (".", "")
    assert 60 <= int(last[0]) < 120
    assert "The end.\nSlow" in printed


@each_language
def test_slow_setting_up_is_not_blamed_on_choose(tmp_path, name):
    before = f"Player() throws Exception {{ {pause(name, 200)} }}" if name == "Bot.java" else pause(name, 200)
    _, printed = play(tmp_path, name, part_for(name, 'return "R";', before))
    assert re.findall("Slow: (.*) takes", printed) == ["starting a match"] * 2


def test_python_pickles_the_students_own_classes_in_every_match(tmp_path):
    part = part_for("bot.py", "return pickle.loads(pickle.dumps(SiteBot())).throw", "import pickle")
    with Site() as site:
        text = starter_text("bot.py", site.address, f"{part}class SiteBot: throw = 'P'\n")
        starter = Starter(tmp_path, "bot.py", text)
        starter.program = sys.executable
        assert starter.run() == 0
    assert site.throws == ["PPP"] * 4
