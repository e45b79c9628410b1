"""Games left half played under version 1.1, commit 7477018. A scene returns its people by their parts."""

from release_2 import reading
from staging import NAMES, everyone, new_duel, new_room, pairs_of, throw, win

from tests.player import Player

FIVE = "lizard-spock"
# Each beats the one before, so these also beat a rival that copies them.
UPWARDS = ("rock", "paper", "scissors") * 7


def ladder(app):
    people = {part: Player(app).arrive() for part in ("looper", "learner", "cleared")}
    _go(people["looper"], "looper", UPWARDS[:7])
    _go(people["learner"], "learner", ["rock"] * 16)
    _go(people["cleared"], "copycat", UPWARDS[:20])
    return people


def challenge(app):
    """Made in Spanish. The one who has not finished also has a match of their own under way."""
    creator = _speaker(app, "es")
    _go(creator, "cycler", ["rock"] * 20)
    link = creator.submit("challenges", name=NAMES[0]).path
    people = {part: Player(app).arrive() for part in ("finished", "unfinished", "removed", "invited")}
    people["unfinished"].throw("rock")
    for player, name, rounds in zip(people.values(), NAMES[1:], (20, 14, 2), strict=False):
        player.arrive(link).submit("join", name=name)
        throw(player, *UPWARDS[:rounds])
    people["invited"].get(link)
    last_entry = creator.get().soup.select("[name=entry]")[-1]["value"]
    creator.post(f"{link}/remove", entry=last_entry)
    return {"creator": creator, **people}


def solo(app):
    people = {"five": _speaker(app, "ar"), "learner": Player(app).arrive()}
    people["five"].start("best-of-3", rules=FIVE)
    throw(people["five"], "spock")
    people["learner"].start("endless", "learner")
    throw(people["learner"], *["rock"] * 30)
    return people


def five_duel(app):
    first, second = new_duel(app, rules=FIVE)
    throw(first, "spock")
    throw(second, "rock")
    throw(first, "lizard")
    return {"hiding": first, "awaited": second}


def finished_duels(app):
    people = {}
    people["keen"], people["asked"] = new_duel(app)
    people["refused"], people["declined"] = new_duel(app)
    for first, second in (("keen", "asked"), ("refused", "declined")):
        win(people[first], people[second], times=2)
        people[first].get()
        people[first].submit("rematch")
    declined = people["declined"]
    declined.post(f"{declined.page.path}/leave", **declined.get().fields("rematch"))
    declined.get(people["refused"].page.path)
    return people


def five_room(app):
    room, students = new_room(app, 3)
    room.experiment(rounds=2, opponent="classmate", rules=FIVE)
    ((hiding, awaited),) = pairs_of(students)
    (odd,) = set(students.values()) - {hiding, awaited}
    room.play_round((hiding, awaited, odd, hiding), ("spock", "rock", "lizard", "lizard"))
    return everyone(room, students, hiding=hiding, awaited=awaited, odd=odd)


def five_knockout(app):
    """One has reached the final, and the other semi-final is a throw from its end."""
    room, students = new_room(app, 4)
    room.command("start", activity="knockout", rules=FIVE)
    (hiding, awaited), (finalist, beaten) = pairs_of(students)
    win(finalist, beaten, times=2)
    room.play_round((hiding, awaited, hiding), ("spock", "rock", "lizard"))
    return everyone(room, students, hiding=hiding, awaited=awaited, finalist=finalist)


def covered(app):
    room, students = new_room(app, 2)
    room.experiment(rounds=6, opponent="cycler", hidden="yes", throws="chosen")
    midway, done = students.values()
    throw(midway, *["rock"] * 4)
    throw(done, *["paper"] * 6)
    return everyone(room, students, midway=midway, done=done)


def counts_shown(app):
    """Two hidden experiments have ended. The first is still covered, and the second shows its counts."""
    room, students = new_room(app, 2)
    for opponent, gestures in (("random", ("scissors", "scissors")), ("copycat", ("rock", "paper"))):
        room.experiment(rounds=2, opponent=opponent, hidden="yes")
        room.play_round([*students.values()] * 2, gestures * 2)
        room.command("end")
    room.command("reveal", step="counts")
    return everyone(room, students)


def strangers(app):
    room, students = new_room(app, 4)
    room.experiment(rounds=3, opponent="stranger", rock_points=2, paper_points=3, scissors_points=5)
    hiding, *others = students.values()
    # Whoever meets the rock loses, so somebody has points.
    room.play_round((hiding, *others, hiding), ("rock", "scissors", "scissors", "scissors", "paper"))
    return everyone(room, students, hiding=hiding)


def trios(app):
    """Two of the three have thrown. The wall is paused on the standings, and the room is locked."""
    room, students = new_room(app, 3)
    room.experiment(rounds=2, opponent="trio")
    *hiding, awaited = students.values()
    room.play_round((*hiding, awaited, *hiding), ("rock", "paper", "scissors", "paper", "paper"))
    room.command("wall", show="standings", paused="yes")
    room.command("settings", locked="yes", generated_names="yes")
    return everyone(room, students, awaited=awaited)


def absences(app):
    """One was replaced by the computer, and another's seat is free for whoever gives its nickname."""
    room, students = new_room(app, 4)
    room.experiment(rounds=3, opponent="classmate")
    names = {student: name for name, student in students.items()}
    (present, replaced), (partner, freed) = pairs_of(students)
    win(present, replaced)
    win(freed, partner)
    throw(partner, "paper")
    room.press(f"Replace {names[replaced]} with the computer")
    room.press(f"Free {names[freed]}", on="/manage")
    parts = {"present": present, "replaced": replaced, "partner": partner, "freed": freed}
    return everyone(room, students, **parts, new_phone=Player(app).arrive(room.url))


def learner(app):
    room, students = new_room(app, 1)
    room.experiment(rounds=20, opponent="learner")
    (midway,) = students.values()
    throw(midway, *["rock"] * 17)
    return everyone(room, students, midway=midway)


def line_up(app):
    """A group of five. The papers play for first, the scissors is third, and the rocks play for fourth."""
    host = _speaker(app, "es")
    url = host.post("/groups", name=NAMES[0]).path.removesuffix("/play")
    people = {"host": host, **{part: Player(app) for part in ("awaited", "third", "rock", "other_rock")}}
    for player, name in zip(list(people.values())[1:], NAMES[1:], strict=False):
        player.arrive(url).submit("join", name=name)
    host.post(f"{url}/start", activity="line-up")
    for player, gesture in zip(people.values(), ("paper", "paper", "scissors", "rock", "rock"), strict=True):
        throw(player, gesture)
    throw(host, "scissors")
    people["late"] = Player(app).arrive(url)
    people["late"].submit("join", name="Late")
    return people


ALONE = (ladder, challenge, solo)
ROOMS = (five_room, five_knockout, covered, counts_shown, strangers, trios, absences, learner, line_up)
ALL = (*ALONE, five_duel, finished_duels, *ROOMS)


def seen(page):
    return {"shows": reading.shown(page)}


def kept(scene, people):
    """By part and then by path: the pages that were not open, and the CSV files."""
    pages, files = {}, {}
    if scene in ALONE:
        pages = dict.fromkeys(people, ("/", "/ladder", "/stats"))
        files = dict.fromkeys(people, "/stats.csv")
    if scene in ROOMS:
        host, student, *_ = people
        room = people[host].page.path.removesuffix("/play")
        pages = {host: (f"{room}/manage", f"{room}?activity=1")}
        files = {host: f"{room}/results.csv", student: f"{room}/class.csv"}
    thoughts = {part: reading.thought(people[part].page) for part in ("learner", "midway") if part in people}
    return {
        "thoughts": {part: counts for part, counts in thoughts.items() if counts},
        "elsewhere": {
            part: {path: reading.shown(people[part].get(path)) for path in paths}
            for part, paths in pages.items()
        },
        "csv": {part: {"path": path, "rows": people[part].table(path)} for part, path in files.items()},
    }


def _speaker(app, language):
    player = Player(app).arrive()
    player.post("/language", language=language, page="/")
    return player


def _go(player, opponent, gestures):
    player.start("twenty-rounds", opponent)
    throw(player, *gestures)
