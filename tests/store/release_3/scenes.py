"""Games left half played under version 1.2, commit fa03d32. A scene returns its people by their parts."""

from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

from release_3 import reading
from staging import NAMES, everyone, new_room, throw

from app.store import clock
from tests.player import Player
from tests.web.bots.building import build
from tests.web.league.entering import program_of
from tests.web.rooms.conftest import Classroom

# Nothing in it is left to chance, and it needs both the round's number and the two rounds before.
RULES = "every-3:scissors they-repeated:beat-theirs rock"
UPWARDS = ("rock", "paper", "scissors") * 7


def built_bot(app):
    """Its maker has changed it since sending the challenge, which keeps the bot as it was."""
    people = {part: Player(app).arrive() for part in ("maker", "finished", "unfinished", "invited")}
    maker, finished, unfinished, invited = people.values()
    build(maker, RULES, name="Tin")
    link = maker.submit("challenge", name=NAMES[0]).path
    for player, name, gestures in ((finished, NAMES[1], UPWARDS[:20]), (unfinished, NAMES[2], ["rock"] * 4)):
        player.arrive(link).submit("join", name=name)
        throw(player, *gestures)
    invited.get(link)
    build(maker, "lost:beat-theirs copy-mine", name="Tin II")
    return people


def daily(app):
    """Two finished yesterday's try. Midnight has cut another's in two, and one has yet to press Play."""
    people = {part: Player(app).arrive("/daily") for part in ("finished", "midway", "overnight", "invited")}
    finished, midway, overnight, _ = people.values()
    with _earlier(clock.DAY):
        for player, rounds in ((finished, 20), (midway, 20), (overnight, 3)):
            _try_the_daily(player, rounds)
    _try_the_daily(finished, 20)
    _try_the_daily(midway, 7)
    return people


def practice(app):
    """Programs, of which one never got its last answer. The one with a key alone has yet to be run."""
    people = {part: Player(app) for part in ("midway", "unanswered", "finished", "not_run")}
    midway, unanswered, finished, _ = map(_give_a_program, people.values())
    for _ in range(1 + 12):
        midway.call()
        unanswered.call()
    unanswered.send(unanswered.form)
    finished.play_while_asked()
    return people


def open_league(app):
    """One program has finished its Practice and waits, and another is still playing it."""
    room, parts = _league(app, "waiting", "practising", "built", "empty_handed")
    _give_a_program(parts["waiting"]).play_while_asked()
    practising = _give_a_program(parts["practising"])
    for _ in range(1 + 3):
        practising.call()
    build(parts["built"], RULES)
    return _in_the_room(room, parts)


def league(app):
    """In round 7 of 20, one program has thrown and waited 3 s for another. A third ran out in round 3."""
    room, parts = _league(app, "thrown", "awaited", "dropped", "built", "other_built")
    build(parts["built"], RULES)
    build(parts["other_built"], "behind:random beat-commonest")
    thrown, awaited, dropped = (_give_a_program(parts[part]) for part in ("thrown", "awaited", "dropped"))
    with _earlier(15):
        _begin(room, thrown, awaited, dropped)
        _play_until(2, thrown, awaited, dropped)
        thrown.call()
        awaited.call()
    for seconds in (11, 7, 3):  # a step takes 4 s off a clock at most
        with _earlier(seconds):
            room.command("step")
    with _earlier(3):
        _play_until(6, thrown, awaited)
        # Not its usual throws, so that nothing but the stored ones can pass for them.
        thrown.form["throws"] = ("SP" * 10)[: len(thrown.matches)]
        thrown.call()
    room.command("step")
    (parts["late"],) = room.join("Late")
    return _in_the_room(room, parts)


def finished_league(app):
    """Its program forfeited the first round, and has been told its place."""
    room, parts = _league(app, "programmer", "built")
    build(parts["built"], RULES)
    program = _give_a_program(parts["programmer"])
    _begin(room, program)
    program.form["throws"] = "?" * len(program.matches)
    program.play_while_asked()
    return _in_the_room(room, parts)


def homework(app):
    """Four chosen throws and then four random ones, against a rival."""
    room, students = new_room(app, 0)
    room.experiment(homework="yes", opponent="cycler", rounds=8, throws="both")
    finished, midway, not_begun = room.join(*NAMES[:3])
    throw(finished, *["paper"] * 4)
    for _ in range(4):
        finished.submit("throw", randomise="yes")
    throw(midway, *["rock"] * 3)
    parts = {"finished": finished, "midway": midway, "not_begun": not_begun}
    return everyone(room, students, **parts, newcomer=Player(app).arrive(room.url))


def reopened(app):
    """A pair had played one round of three, and a waiting throw was dropped. One has since gone on alone."""
    room, students = new_room(app, 2)
    room.experiment(rounds=3, opponent="classmate")
    ahead, behind = students.values()
    room.play_round((ahead, behind, behind), ("rock", "scissors", "paper"))
    room.command("end")
    (absent,) = room.join(NAMES[2])
    room.command("reopen")
    throw(ahead, "rock")
    return everyone(room, students, ahead=ahead, behind=behind, absent=absent)


def pretend(app):
    """One real student sits among the pretend ones, and all have played one round of three."""
    room = Classroom(app)
    room.url = room.host.post("/rooms", pretend="yes").path
    (real,) = room.join(NAMES[0])
    room.experiment(rounds=3, opponent="copycat")
    room.command("step")
    throw(real, "rock")
    return everyone(room, {}, real=real)


def devices(app):
    """The phone's link made the laptop the same player. The laptop's own link is open on a tablet, unused."""
    people = {part: Player(app).arrive() for part in ("phone", "laptop", "tablet", "too_late")}
    phone, laptop, tablet, too_late = people.values()
    phone.start("twenty-rounds", "copycat")
    throw(phone, *UPWARDS[:2])
    used = _device_link(phone)
    laptop.arrive(used).post(used)
    too_late.get(used)
    throw(laptop.arrive(), *UPWARDS[2:4])
    tablet.get(_device_link(laptop))
    phone.get("/")
    return people


ALONE = (built_bot, daily, devices)
ROOMS = (open_league, league, finished_league, homework, reopened, pretend)
ALL = (*ALONE, practice, *ROOMS)


def seen(page):
    return {"shows": reading.shown(page)}


def kept(scene, people):
    """By part: the pages that were not open, bots' matches, the CSV files, and what each program knows."""
    pages, matches, files = {}, {}, {}
    if scene in ALONE:
        pages = dict.fromkeys(people, ("/ladder", "/stats"))
        files = {part: ("/stats.csv",) for part in people if people[part].table("/stats.csv")}
    if scene is built_bot:
        pages["maker"] += (people["invited"].page.path,)
        matches = {"maker": ("/bot/practice/cycler", "/bot/practice/learner")}
    if scene is practice:
        matches = {"finished": ("/bot/practice/cycler", "/bot/practice/learner")}
    if scene in ROOMS:
        host, student, *_ = people
        room = people[host].page.path
        pages = {host: (f"{room}/manage",)} | {part: ("/bot",) for part in people if part == "built"}
        files = {host: (f"{room}/results.csv", f"{room}/roster.csv"), student: (f"{room}/class.csv",)}
    if scene is finished_league:
        files[student] += (f"{room}/league.csv",)
        matches = {student: (f"{room}/match?a=0&b=1",)}
    return {
        "elsewhere": _read(people, pages, lambda person, path: reading.shown(person.get(path))),
        "matches": _read(people, matches, lambda person, path: reading.outcomes(person.get(path))),
        "csv": _read(people, files, Player.table),
        "programs": {
            part: {"form": person.program.form, "matches": person.program.matches}
            | {"path": urlsplit(person.get("/bot").hook("bot-url")).path}
            for part, person in people.items()
            if hasattr(person, "program")
        },
    }


def _read(people, paths, read):
    return {part: {path: read(people[part], path) for path in paths[part]} for part in paths}


@contextmanager
def _earlier(seconds):
    then = clock.now() - seconds
    with patch.object(clock, "now", lambda: then):
        yield


def _try_the_daily(player, rounds):
    player.post("/daily")
    throw(player, *UPWARDS[:rounds])


def _give_a_program(player):
    """It throws rock, paper and scissors in turn, and so beats a rival that copies it."""
    player.program = program_of(player, lambda mine, theirs: "RPS"[len(mine) % 3])
    return player.program


def _league(app, *parts):
    room, students = new_room(app, len(parts))
    room.command("start", activity="league", rounds=20)
    return room, dict(zip(parts, students.values(), strict=True))


def _begin(room, *programs):
    """A program must have called to be entered, and hears of the league at its next call."""
    for program in programs:
        program.call()
    room.command("begin")
    for program in programs:
        program.call()


def _play_until(rounds, *programs):
    while behind := [program for program in programs if program.rounds < rounds]:
        for program in behind:
            program.call()


def _in_the_room(room, parts):
    for student in parts.values():
        student.get(room.url)
    return everyone(room, {}, **parts)


def _device_link(player):
    return urlsplit(player.post("/devices").hook("device-link")).path
