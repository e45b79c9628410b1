"""Checks a count of the learner's from its words alone, by going through the rounds one at a time."""

import re
from itertools import pairwise

NAMES = ["rock", "paper", "scissors"]
YOU, ME = 0, 1
WORDS = re.compile(
    r"I expected (?:anything but |(?P<counter>you to counter me with ))?(?P<expected>\w+)\. (?P<spot>.+\. )?"
    r"(?P<who>You|I) (?P<deed>[^.]+) (?P<times>\d+) (?P<unit>times?) in the last (?P<total>\d+)\."
)


def check_count(words, past):
    said = WORDS.fullmatch(words)
    who, times, total = YOU if said["who"] == "You" else ME, int(said["times"]), int(said["total"])
    assert (said["unit"] == "time") == (times == 1), words
    assert NAMES[(_gesture_meant(said["deed"], past) + bool(said["counter"])) % 3] == said["expected"], words

    def recount(alike):
        assert alike(past), words
        hits = []
        for at in reversed(range(len(past))):
            before = past[max(0, at - 20) : at]
            if alike(before) and (meant := _gesture_meant(said["deed"], before)) is not None:
                hits.append(past[at][who] == meant)
            if len(hits) == total:
                break
        return sum(hits), len(hits)

    assert (times, total) in map(recount, _readings(said["spot"], past)), words


def _gesture_meant(deed, before):
    """The gesture that the words stand for after these rounds, or None if it is too early to say."""
    if deed.startswith("threw "):
        return NAMES.index(deed.removeprefix("threw "))
    side, ago = ME if " my " in deed else YOU, 2 if "before last" in deed else 1
    move = 1 if "what beats" in deed else 2 if "what loses" in deed else 0
    return (before[-ago][side] + move) % 3 if len(before) >= ago else None


def _readings(spot, now):
    """Tests of whether some rounds end as the words say."""
    if spot is None:
        return [lambda before: True]
    if thrown := re.search(r"after (you|I) throw (\w+)", spot):
        side = YOU if thrown[1] == "you" else ME
        return [lambda before: _gestures(before, [side], 1) == [[NAMES.index(thrown[2])]]]
    if result := re.search(r"after (a tie|you win|you lose)", spot):
        return [lambda before: _results(before, 1) == [["a tie", "you win", "you lose"].index(result[1])]]
    if run := re.match(r"(You|I|We) (?:\w+ repeating a run of (\d+)|had just repeated an old round)", spot):
        sides, length = {"You": [YOU], "I": [ME], "We": [YOU, ME]}[run[1]], int(run[2] or 1)
        return [lambda before: _gestures(before, sides, length) == _gestures(now, sides, length)]
    # These words leave open how many steps and results make a moment alike.
    assert "moments like this one" in spot
    return [
        lambda before, s=s, r=r: (
            (_steps(before, s), _results(before, r)) == (_steps(now, s), _results(now, r))
        )
        for s, r in ((1, 0), (1, 1), (1, 2), (2, 0), (3, 0))
    ]


def _gestures(rounds, sides, count):
    return [[throws[side] for side in sides] for throws in rounds[-count:]]


def _results(rounds, count):
    return [(you - me) % 3 for you, me in rounds[::-1][:count]]


def _steps(rounds, count):
    latest = [you for you, _ in rounds[-count - 1 :]]
    return [(later - earlier) % 3 for earlier, later in pairwise(latest)]
