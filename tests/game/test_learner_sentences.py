"""What the learner says is checked from the words alone, by recounting the rounds."""

import random
import re
from functools import cache

import pytest

from app.game.learner import MEMORY, Learner
from app.game.learner.clues import HABITS, LONGEST_RUN, TELLS, WINDOWS
from app.game.learner.evidence import CROWD_ROWS, TELL_ROWS, gather
from app.game.learner.history import History
from app.game.learner.parameters import shipped
from app.game.learner.wording import Count
from app.game.rules import GESTURES

NAMES = [str(gesture) for gesture in GESTURES]
YOU, ME = 0, 1
RESULTS = ["a tie", "your win", "your loss"]
STEPS = ["a repeat", "a step up", "a step down"]
COUNT = re.compile(
    r"(?:in the last (?P<window>\d+) rounds, )?(?:after (?P<lead_up>.+?) |(?P<vague>in that spot) )?"
    r"(?P<who>you|I) (?P<deed>.+?) (?:only )?(?P<times>\d+) times? in (?P<total>\d+)"
)


def last_gestures(past, sides, length):
    return [[throws[side] for side in sides] for throws in past[-length:]]


def followed(lead_up, before, now):
    """Whether the rounds `before` end as the words say. `now` is the whole history, for "that run"."""
    if run := re.fullmatch(r"that run of (\d+) (.+)", lead_up):
        sides = {"throws of yours": [YOU], "throws of mine": [ME], "rounds": [YOU, ME]}[run[2]]
        return last_gestures(before, sides, int(run[1])) == last_gestures(now, sides, int(run[1]))
    nouns = re.split(", | and ", lead_up)
    nouns = [f"{nouns[0].split()[0]} {noun}" if noun in NAMES else noun for noun in nouns]
    # Within a round the words come in this order, so reading backwards, a later kind starts an earlier round.
    ago, previous_kind = 1, 4
    for noun in reversed(nouns):
        kind = 3 if noun in RESULTS else 2 if noun in STEPS else ME if noun.startswith("my") else YOU
        ago += kind >= previous_kind
        previous_kind = kind
        if len(before) < ago + (kind == 2):
            return False
        you, me = before[-ago]
        step = STEPS[you - before[-ago - 1][YOU]] if kind == 2 else None
        if noun != [f"your {NAMES[you]}", f"my {NAMES[me]}", step, RESULTS[you - me]][kind]:
            return False
    return True


def gesture_meant(deed, who, before):
    """The gesture that the words stand for after these rounds, or None if it is too early to say."""
    if deed.removeprefix("threw ") in NAMES:
        return NAMES.index(deed.removeprefix("threw "))
    side = who if deed.startswith("stepped") else ME if " my " in deed else YOU
    ago = 2 if "two rounds earlier" in deed else 1
    move = 1 if re.search("stepped up|beats", deed) else 2 if re.search("stepped down|loses", deed) else 0
    return (before[-ago][side] + move) % 3 if len(before) >= ago else None


def check_count(words, past):
    """Recounts, and returns the gesture that the count is about."""
    said = COUNT.fullmatch(words)
    who = YOU if said["who"] == "you" else ME
    first = len(past) - int(said["window"]) if said["window"] else 0
    assert first >= 0
    if not said["vague"]:
        assert not said["lead_up"] or followed(said["lead_up"], past, past)
        hits = []
        for at in range(first, len(past)):
            before = past[max(0, at - LONGEST_RUN) : at]
            meant = gesture_meant(said["deed"], who, before)
            if meant is not None and (not said["lead_up"] or followed(said["lead_up"], before, past)):
                hits.append(past[at][who] == meant)
        assert (sum(hits), len(hits)) == (int(said["times"]), int(said["total"])), words
    return gesture_meant(said["deed"], who, past)


def moody(past, rng):
    """Changes habit every so often, and is never quite regular."""
    if len(past) < 2 or rng.random() < 0.25:
        return rng.randrange(3)
    (you, me), mine = past[-1], [throws[ME] for throws in past[-20:]]
    habits = [you + (you != me + 1), max(range(3), key=mine.count) + 1, you + rng.choice([1, 2]), me + 1, 0]
    return habits[len(past) // 70 % len(habits)] % 3


@cache
def game():
    """For each round of a game that outlasts the memory: the rounds before it, the throw and the sentence."""
    learner, rng, past, said = Learner(), random.Random(1), [], []
    for seed in range(MEMORY + 100):
        thrown, sentence = learner.decide(random.Random(seed))
        assert thrown == learner.choose(random.Random(seed))
        said.append((past, GESTURES.index(thrown), sentence))
        past = [*past, (moody(past, rng), GESTURES.index(thrown))]
        learner.observe(GESTURES[past[-1][YOU]], thrown)
    return said


def test_every_sentence_is_one_short_sentence():
    assert all(len(text) <= 130 and text.index(".") == len(text) - 1 for _, _, text in game())


def test_the_throw_agrees_with_the_sentence():
    for _, thrown, sentence in game():
        if claim := re.match(r"I expected (anything but |you to counter me with )?(\w+)", sentence):
            assert thrown == (NAMES.index(claim[2]) + (-1 if claim[1] == "anything but " else 1)) % 3
        else:
            assert sentence.endswith("so I threw at random.")


def test_the_counts_are_true_and_about_the_gesture_named():
    counted = [(past, text) for past, _, text in game() if re.search(r"\d\.$", text)]
    assert len(counted) > len(game()) / 2
    for past, sentence in counted:
        claim, words = sentence.removesuffix(".").split(": ")
        assert NAMES[(check_count(words, past) + ("counter me" in claim)) % 3] == claim.split()[-1]


@pytest.mark.parametrize("words", ["knew nothing", "most people", "counter me", "second-guessed", "a guess"])
def test_it_owns_up_to_its_other_reasons(words):
    assert any(words in sentence for _, _, sentence in game())


@pytest.mark.parametrize("rounds", [4, 50, MEMORY + 50])
def test_every_clue_can_be_told_truly_and_briefly(rounds):
    past, history = game()[rounds][0], History()
    for throws in past:
        history = history.after(*throws)
    evidence = gather(history, shipped().crowd)
    for row, counts in enumerate(evidence.counts[: CROWD_ROWS.start].tolist()):
        if sum(counts):
            clue, window = divmod(row, len(WINDOWS))
            count = Count(
                history=history,
                clue=(HABITS + TELLS)[clue],
                depth=evidence.sightings[clue].depth,
                window=WINDOWS[window],
                mine=row >= TELL_ROWS.start,
                gesture=row % 3,
                times=counts[row % 3],
                total=sum(counts),
            )
            fullest, _, shortest = count.wordings()
            assert check_count(fullest, past) == row % 3
            assert len(f"I expected anything but scissors: {shortest}.") <= 130


def test_a_plain_habit_is_named_with_its_count():
    learner = Learner()
    for computer in GESTURES * 4:
        learner.observe(GESTURES[0], computer)
    thrown, sentence = learner.decide(random.Random(1))
    assert thrown == "paper"
    assert re.fullmatch(r"I expected rock: .* (\d+) times in \1\.", sentence)
