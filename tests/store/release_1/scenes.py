"""Games left at every stage. Each scene returns its people by the part that they play."""

from tests.player import Player
from tests.web.rooms.conftest import Classroom

NAMES = ("Zoë", "李雷", "محمد", "=Dee", "Eli", "Flo", "Gus", "Hal")


def solo(app):
    people = {part: Player(app).arrive() for part in ("midway", "learner", "finished", "gone")}
    people["midway"].throw("rock")
    people["learner"].start("endless", "learner")
    _throw(people["learner"], *["rock"] * 30)
    people["learner"].start("best-of-3", "learner")
    people["learner"].throw("rock")
    for part in ("finished", "gone"):
        _throw(people[part], "paper", "Banana", "scissors")
    people["gone"].submit("again", answer="no")
    return people


def duel(app):
    first, second = _duel(app)
    _round(first, second)
    _throw(first, "paper")
    return {"hiding": first, "awaited": second}


def finished_duel(app):
    first, second = _duel(app)
    _round(first, second, times=2)
    return {"winner": first, "loser": second}


def lobby(app):
    room, students = _room(app, 2)
    return _everyone(room, students)


def classmates(app):
    room, students = _room(app, 5)
    room.command("start", activity="experiment", rounds=3, opponent="classmate")
    (hiding, awaited), done = _pairs(students)
    (odd,) = (student for student in students.values() if student.get().hook("seal"))
    _round(hiding, awaited)
    _throw(hiding, "paper")
    _round(*done, times=3)
    odd.submit("throw", randomise="yes")
    return _everyone(room, students, hiding=hiding, awaited=awaited, odd=odd, late=room.join("Late")[0])


def learner(app):
    room, students = _room(app, 3)
    room.command("start", activity="experiment", rounds=20, opponent="learner")
    midway, done, _ = students.values()
    _throw(midway, *["rock"] * 15)
    _throw(done, *["rock", "paper"] * 10)
    return _everyone(room, students, midway=midway)


def departures(app):
    room, students = _room(app, 8)
    room.command("start", activity="experiment", rounds=4, opponent="classmate")
    names = {student: name for name, student in students.items()}
    pairs = _pairs(students)
    for pair in pairs:
        _round(*pair)
    (present, replaced), (_, removed), (_, left), _ = pairs
    _throw(present, "paper")
    room.press(f"Replace {names[replaced]} with the computer")
    room.press(f"Remove {names[removed]}", on="/manage")
    left.get()
    left.submit("new-player")
    return _everyone(room, students, present=present, replaced=replaced, removed=removed, left=left)


def knockout(app):
    """Of seven, one has a bye, one goes through by a forfeit, one by a coin toss, and two are playing."""
    room, students = _room(app, 7)
    room.command("start", activity="knockout")
    names = {student: name for name, student in students.items()}
    (hiding, awaited), (present, absent), tossed = _pairs(students)
    _round(hiding, awaited)
    _throw(hiding, "paper")
    _round(present, absent)
    room.press(f"Forfeit {names[absent]}")
    wall = room.projector().soup
    buttons = (wall.find(attrs={"aria-label": f"Forfeit {names[one]}"}).find_next("button") for one in tossed)
    room.command("forfeit", seats=" ".join(button["value"] for button in buttons))
    return _everyone(room, students, hiding=hiding, awaited=awaited, late=room.join("Late")[0])


def removed_finalist(app):
    room, students = _room(app, 3)
    room.command("start", activity="knockout")
    (bye,) = (name for name, student in students.items() if not student.get().offers("throw"))
    room.press(f"Remove {bye}", on="/manage")
    return _everyone(room, students, removed=students[bye])


def finished(app):
    """An experiment that one left unfinished, a knockout that the host ended, and one with a champion."""
    room, students = _room(app, 2)
    first, second = students.values()
    room.command("start", activity="experiment", rounds=16, opponent="random")
    _throw(first, *["rock"] * 16)
    _throw(second, "paper")
    room.command("end")
    room.command("start", activity="knockout")
    _round(first, second)
    room.command("end")
    room.command("start", activity="knockout")
    _round(second, first, times=2)
    return _everyone(room, students)


ROOMS = (lobby, classmates, learner, departures, knockout, removed_finalist, finished)
ALL = (solo, duel, finished_duel, *ROOMS)


def _throw(player, *gestures):
    for gesture in gestures:
        player.get()
        player.throw(gesture)


def _round(winner, loser, times=1):
    for _ in range(times):
        _throw(winner, "rock")
        _throw(loser, "scissors")


def _duel(app):
    first = Player(app).arrive("/duels")
    second = Player(app).arrive(first.submit("duels", name=NAMES[0], format="first-to-2").path)
    second.submit("join", name=NAMES[1])
    return first, second


def _room(app, size):
    room = Classroom(app)
    return room, dict(zip(NAMES[:size], room.join(*NAMES[:size]), strict=True))


def _pairs(students):
    facing = {name: student.get().soup.select(".scoreboard bdi")[1:] for name, student in students.items()}
    return [
        (students[name], students[them.text])
        for name, shown in facing.items()
        for them in shown
        if them.text in students and name < them.text
    ]


def _everyone(room, students, **parts):
    """Those with no special part go by their nicknames."""
    room.projector()
    others = {name: student for name, student in students.items() if student not in parts.values()}
    return {"host": room.host, **parts, **others}
