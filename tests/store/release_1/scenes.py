"""Games left at every stage under version 1.0, commit 418958b. A scene returns its people by their parts."""

from release_1 import reading
from staging import everyone, new_duel, new_room, pairs_of, throw, win

from tests.player import Player


def solo(app):
    people = {part: Player(app).arrive() for part in ("midway", "learner", "finished", "gone")}
    people["midway"].throw("rock")
    people["learner"].start("endless", "learner")
    throw(people["learner"], *["rock"] * 30)
    people["learner"].start("best-of-3", "learner")
    people["learner"].throw("rock")
    for part in ("finished", "gone"):
        throw(people[part], "paper", "Banana", "scissors")
    people["gone"].submit("again", answer="no")
    return people


def duel(app):
    first, second = new_duel(app)
    win(first, second)
    throw(first, "paper")
    return {"hiding": first, "awaited": second}


def finished_duel(app):
    first, second = new_duel(app)
    win(first, second, times=2)
    return {"winner": first, "loser": second}


def lobby(app):
    room, students = new_room(app, 2)
    return everyone(room, students)


def classmates(app):
    room, students = new_room(app, 5)
    room.command("start", activity="experiment", rounds=3, opponent="classmate")
    (hiding, awaited), done = pairs_of(students)
    (odd,) = (student for student in students.values() if student.get().hook("seal"))
    win(hiding, awaited)
    throw(hiding, "paper")
    win(*done, times=3)
    odd.submit("throw", randomise="yes")
    return everyone(room, students, hiding=hiding, awaited=awaited, odd=odd, late=room.join("Late")[0])


def learner(app):
    room, students = new_room(app, 3)
    room.command("start", activity="experiment", rounds=20, opponent="learner")
    midway, done, _ = students.values()
    throw(midway, *["rock"] * 15)
    throw(done, *["rock", "paper"] * 10)
    return everyone(room, students, midway=midway)


def departures(app):
    room, students = new_room(app, 8)
    room.command("start", activity="experiment", rounds=4, opponent="classmate")
    names = {student: name for name, student in students.items()}
    pairs = pairs_of(students)
    for pair in pairs:
        win(*pair)
    (present, replaced), (_, removed), (_, left), _ = pairs
    throw(present, "paper")
    room.press(f"Replace {names[replaced]} with the computer")
    room.press(f"Remove {names[removed]}", on="/manage")
    left.get()
    left.submit("new-player")
    return everyone(room, students, present=present, replaced=replaced, removed=removed, left=left)


def knockout(app):
    """Of seven, one has a bye, one goes through by a forfeit, one by a coin toss, and two are playing."""
    room, students = new_room(app, 7)
    room.command("start", activity="knockout")
    names = {student: name for name, student in students.items()}
    (hiding, awaited), (present, absent), tossed = pairs_of(students)
    win(hiding, awaited)
    throw(hiding, "paper")
    win(present, absent)
    room.press(f"Forfeit {names[absent]}")
    wall = room.projector().soup
    buttons = (wall.find(attrs={"aria-label": f"Forfeit {names[one]}"}).find_next("button") for one in tossed)
    room.command("forfeit", seats=" ".join(button["value"] for button in buttons))
    return everyone(room, students, hiding=hiding, awaited=awaited, late=room.join("Late")[0])


def removed_finalist(app):
    room, students = new_room(app, 3)
    room.command("start", activity="knockout")
    (bye,) = (name for name, student in students.items() if not student.get().offers("throw"))
    room.press(f"Remove {bye}", on="/manage")
    return everyone(room, students, removed=students[bye])


def finished(app):
    """An experiment that one left unfinished, a knockout that the host ended, and one with a champion."""
    room, students = new_room(app, 2)
    first, second = students.values()
    room.command("start", activity="experiment", rounds=16, opponent="random")
    throw(first, *["rock"] * 16)
    throw(second, "paper")
    room.command("end")
    room.command("start", activity="knockout")
    win(first, second)
    room.command("end")
    room.command("start", activity="knockout")
    win(second, first, times=2)
    return everyone(room, students)


ROOMS = (lobby, classmates, learner, departures, knockout, removed_finalist, finished)
ALL = (solo, duel, finished_duel, *ROOMS)


def seen(page):
    return {
        "shows": reading.phone(page),
        "notes": [note.get_text() for note in page.soup.select(".reveal .note")],
    }


def kept(scene, people):
    if scene is solo:
        return {
            "csv": {part: player.table("/stats.csv") for part, player in people.items()},
            "tallies": {part: player.tallies() for part, player in people.items()},
        }
    if scene not in ROOMS:
        return {}
    host, room = people["host"], people["host"].page.path
    links = host.get(f"{room}/manage").soup.select("[href*='?activity=']")
    walls = [room, *(link["href"] for link in links)]
    return {
        "csv": host.table(f"{room}/results.csv"),
        "walls": {path: reading.wall(host.get(path)) for path in walls},
    }
