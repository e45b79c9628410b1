import pytest

from tests.folder.running import ROOT, needs_java, needs_node, starter

EARLIER = ROOT / "tests" / "server" / "earlier_starters"


def java(body, fields=""):
    choose = f"String choose(String mine, String theirs) {{\n{body}\n}}"
    return f"class Bot {{ static class Player {{ {fields}\n{choose} }} }}"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("Zoë (1).js", starter("bot.js"), marks=needs_node, id="js"),
        pytest.param("ann.js", (EARLIER / "bot.js.txt").read_text(), marks=needs_node, id="earlier js"),
        pytest.param("Zoë (1).java", starter("Bot.java"), marks=[needs_java, pytest.mark.slow], id="java"),
        pytest.param(
            "ann.java",
            (EARLIER / "Bot.java.txt").read_text(),
            marks=[needs_java, pytest.mark.slow],
            id="earlier",
        ),
    ],
)
def test_a_starter_plays_as_windows_saves_it(play, name, source):
    played = play({name: "\ufeff" + source.replace("\n", "\r\n")}, "RPSR")
    assert played.matches[0][1:] == "PSR"
    assert played.report.log == ""


@needs_node
@pytest.mark.parametrize(
    "files",
    [
        {"ann.js": "seen = 0\nconst process = 1, choose = () => 'RPS'[seen++]"},
        {"ann.js": "import os from 'node:os'\nlet seen = 0\nexport const choose = () => 'RPS'[seen++]"},
        {"ann/bot.js": "const next = require('./next')\nfunction choose(mine, theirs) { return next() }"}
        | {"ann/next.js": "let seen = 0\nmodule.exports = () => 'RPS'[seen++]"},
    ],
    ids=["undeclared", "a module", "a helper"],
)
def test_javascript_variables_remember_one_match_and_no_other(play, files):
    assert play(files, "RRR", "PPP").matches == ["RPS", "RPS"]


@needs_java
@pytest.mark.slow
def test_a_java_bot_has_an_object_for_each_match_and_may_have_a_package_and_helpers(play):
    bot = java('System.out.print("x"); return count.next();', "Count count = new Count();")
    helper = 'public class Count { int seen; String next() { return "" + "RPS".charAt(seen++); } }'
    files = {"ann/src/Mine.java": f"package hw;\n{bot}", "ann/src/Count.java": f"package hw;\n{helper}"}
    played = play(files, "RRR", "PPP")
    assert (played.matches, played.report.log) == (["RPS", "RPS"], "x" * 6)


@needs_node
@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("return (;", "Out at line 2: SyntaxError"),
        ("return nothing.here", "Forfeits at line 2: ReferenceError: nothing is not defined"),
        ("return 'lizard'", 'Forfeits: it returned "lizard"'),
        ("require('fs').readFileSync(0)", "Forfeits at line 2: Error: it asks for input"),
        ("process.exit(0)", "Out at line 2: it ended its own program"),
        ("for (;;) {}", "Out at line 2: it ran out of time"),
        ("for (;;) console.log('again')", "Out at line 2: it ran out of time"),
    ],
)
def test_a_javascript_fault_is_told_with_its_line(play, short_clock, body, problem):
    report = play({"bot (1).js": f"function choose(mine, theirs) {{\n{body}\n}}"}).report
    assert (report.out or report.forfeit).startswith(problem)


@needs_java
@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ('return "R"', "Out at line 3: it does not compile: ';' expected"),
        ("return new java.util.Scanner(System.in).next();", "Forfeits at line 3: java.lang.IllegalStateE"),
        ('System.exit(0); return "R";', "Out at line 3: it ended its own program"),
        ('while (true) System.out.println("again");', "Out at line 3: it ran out of time"),
        ('return "" + new long[200_000_000].length;', "Out at line 3: it went over the limit of 1 GB"),
    ],
)
def test_a_java_fault_is_told_with_its_line(play, short_clock, body, problem):
    report = play({"bot (1).java": java(body)}).report
    assert (report.out or report.forfeit).startswith(problem)


@pytest.mark.parametrize(("name", "needed"), [("ann.js", "needs Node"), ("ann.java", "needs Java")])
def test_a_missing_language_is_named(play, monkeypatch, name, needed):
    monkeypatch.setenv("PATH", "")
    assert needed in play({name: ""}).report.out
