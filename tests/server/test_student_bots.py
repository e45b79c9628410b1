"""A league of bots in the shapes that students write. Each must play every match as it would alone."""

import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness.client import Client
from harness.programs import RUNS_WITH, Classroom, Starter
from harness.servers import Server, wait_until
from tests.server.starters import needs_all_three, with_part

ROUNDS = 30
BOTS = sorted(Path(__file__).with_name("student_bots").glob("*.*"))
STARTER_FOR = {Path(name).suffix: name for name in RUNS_WITH}

# What follows a student's part to play one match in a plain loop, against the throws in its argument.
ALONE = {
    "bot.py": """
import builtins, sys
thrown = ""
for at in builtins.range(builtins.len(sys.argv[1])):
    thrown += choose(thrown, sys.argv[1][:at])[0].upper()
builtins.print(thrown)""",
    "bot.js": """
let thrown = "";
for (const against = globalThis.process.argv[2]; thrown.length < against.length; ) {
  thrown += choose(thrown, against.slice(0, thrown.length))[0].toUpperCase();
}
globalThis.console.log(thrown);""",
    "Bot.java": """
public static void main(String[] args) {
    Player player = new Player();
    String thrown = "";
    for (int at = 0; at < args[0].length(); at++) {
        thrown += player.choose(thrown, args[0].substring(0, at)).toUpperCase().charAt(0);
    }
    System.out.println(thrown);
} }""",
}


def starter_of(bot, folder, text):
    starter = Starter(folder, STARTER_FOR[bot.suffix], text)
    if "numpy" in text:  # which the oldest Python does not have
        starter.program = sys.executable
    return starter


def throws_alone(alone, against):
    # A Python bot is imported, so that a main of its own does not play first.
    arguments = ["-c", "import bot"] if alone.name == "bot.py" else alone.arguments
    command = [alone.program, *arguments, against]
    return subprocess.check_output(command, cwd=alone.folder, text=True).split()[-1]


@needs_all_three
def test_each_bot_throws_in_every_match_what_a_fresh_copy_of_it_throws_alone(tmp_path):
    with Server(tmp_path) as server, ExitStack() as running:
        room, starters = Classroom(partial(Client, server.port), ROUNDS), []
        for number, bot in enumerate(BOTS):
            text = room.starter_of(room.join(f"Student {number}"), STARTER_FOR[bot.suffix])
            starters.append(starter_of(bot, tmp_path / str(number), with_part(text, bot.read_text())))
        for starter in starters:
            running.enter_context(starter.running())
        # So each has played other matches before, which it must have forgotten.
        for starter in starters:
            starter.wait_for("Ready for the league", seconds=120)
        room.begin()
        wait_until(lambda: room.played() is None, "the league to end")
        rows = room.results()
    for number, bot in enumerate(BOTS):
        alone = starter_of(
            bot, tmp_path / f"alone-{number}", bot.read_text() + ALONE[STARTER_FOR[bot.suffix]]
        )
        own = [row for row in rows if row["player"] == f"Student {number}"]
        assert len(own) > len(BOTS)
        assert {(len(row["throws"]), row["forfeits"]) for row in own} == {(ROUNDS, "0")}, bot.name
        for row in own:
            assert row["throws"] == throws_alone(alone, row["opponent_throws"]), bot.name
