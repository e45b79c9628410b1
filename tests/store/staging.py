"""The steps that every release's scenes are made of. They run on the release's own code (see record.py)."""

from tests.player import Player
from tests.web.rooms.conftest import Classroom

NAMES = ("Zoë", "李雷", "محمد", "=Dee", "Eli", "Flo", "Gus", "Hal")


def throw(player, *gestures):
    for gesture in gestures:
        player.get()
        player.throw(gesture)


def win(winner, loser, times=1):
    for _ in range(times):
        throw(winner, "rock")
        throw(loser, "scissors")


def new_duel(app, **fields):
    first = Player(app).arrive("/duels")
    second = Player(app).arrive(first.submit("duels", name=NAMES[0], format="first-to-2", **fields).path)
    second.submit("join", name=NAMES[1])
    return first, second


def new_room(app, size):
    room = Classroom(app)
    return room, dict(zip(NAMES[:size], room.join(*NAMES[:size]), strict=True))


def pairs_of(students):
    facing = {name: student.get().soup.select(".scoreboard bdi")[1:] for name, student in students.items()}
    return [
        (students[name], students[them.text])
        for name, shown in facing.items()
        for them in shown
        if them.text in students and name < them.text
    ]


def everyone(room, students, **parts):
    """Those with no special part go by their nicknames."""
    room.projector()
    others = {name: student for name, student in students.items() if student not in parts.values()}
    return {"host": room.host, **parts, **others}
