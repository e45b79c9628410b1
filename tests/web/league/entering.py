"""A room with a league, and its students' bots."""

from urllib.parse import urlsplit

from app.game.bots import Action, Bot
from app.store import bots
from app.store.database import transaction
from harness.programs import Program
from tests.player import Player


def program_of(player, choose=lambda mine, theirs: "R"):
    """A copy of the player's program, which has yet to call. It gets a key if it has none."""
    if not player.get("/bot").hook("bot-url"):
        player.submit("key")
    path, client = urlsplit(player.page.hook("bot-url")).path, player.client.application.test_client()
    return Program(lambda form: client.post(path, data=form).text, choose)


def play_together(*programs):
    """Have each call in turn, until all have been told how their league ended."""
    told = [len(program.said) for program in programs]
    for _ in range(5000):
        playing = [
            program
            for program, before in zip(programs, told, strict=True)
            if not any("is over" in words or "are left" in words for words in program.said[before:])
        ]
        if not playing:
            return
        for program in playing:
            program.call()
    raise AssertionError("The league has stalled")


def standings(page):
    rows = page.soup.select("#standings li")
    return [(row.get("data-entry") or row["data-house"], int(row["data-net"])) for row in rows]


class League:
    def __init__(self, app, rounds=20):
        self.app = app
        self.host = Player(app).arrive("/rooms")
        self.url = self.host.submit("rooms").path
        self.command("start", activity="league", rounds=rounds)
        self.students = {}

    def command(self, action, **fields):
        return self.host.post(f"{self.url}/{action}", **fields)

    def projector(self):
        return self.host.get(self.url)

    def phone(self, name):
        return self.students[name].get(self.url)

    def join(self, name, player=None):
        student = self.students[name] = (player or Player(self.app)).arrive(self.url)
        student.submit("join", name=name)
        return student

    def built(self, name, otherwise="rock"):
        """A student with a bot, saved without the Practice that would take most of a test's time."""
        with self.join(name).client.session_transaction() as session:
            player = session["player"]
        with self.app.app_context():
            bots.save(player, Bot("Tin", (), Action(otherwise)))
            transaction.commit()

    def program(self, name, choose=lambda mine, theirs: "R"):
        """A student's program, which has just begun its Practice."""
        program = program_of(self.join(name), choose)
        program.call()
        return program

    def begin(self, *programs):
        """Begin, and let these programs hear of it."""
        page = self.command("begin")
        assert page.alert is None
        for program in programs:
            program.call()
        return page

    def finish(self):
        while self.command("step").offers("step"):
            pass
        return self.host.page

    def seat_of(self, name):
        return self.host.get(f"{self.url}/manage").soup.find(attrs={"aria-label": f"Remove {name}"})["value"]

    def rows(self):
        return self.host.table(f"{self.url}/league.csv")

    def match(self, player, opponent):
        return next(row for row in self.rows() if (row["player"], row["opponent"]) == (player, opponent))
