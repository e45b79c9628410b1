"""What the learner says is checked from the words alone, by recounting the rounds."""

import random
import re
from functools import cache

import msgspec
import pytest
from babel.messages.extract import extract_from_file

from app.game.learner import MEMORY, Learner, Thought, sentences
from app.game.learner.counts import count_in
from app.game.learner.evidence import CROWD_ROWS, TELL_ROWS, gather
from app.game.learner.history import History
from app.game.learner.parameters import shipped
from app.game.learner.thought import Reason
from app.game.learner.wording import in_words
from app.game.rules import GESTURES
from tests.game.recounting import check_count

NAMES = [str(gesture) for gesture in GESTURES]
YOU, ME = 0, 1
LONGEST = 160  # what a small phone has room for


def moody(past, rng):
    """Changes habit every so often, and is never quite regular."""
    if len(past) < 2 or rng.random() < 0.25:
        return rng.randrange(3)
    (you, me), mine = past[-1], [throws[ME] for throws in past[-20:]]
    habits = [you + (you != me + 1), max(range(3), key=mine.count) + 1, you + rng.choice([1, 2]), me + 1, 0]
    return habits[len(past) // 70 % len(habits)] % 3


@cache
def game():
    """For each round of a game that outlasts the memory: the rounds before it, the throw and the thought."""
    learner, rng, past, said = Learner(), random.Random(1), [], []
    for seed in range(MEMORY + 100):
        thrown, thought = learner.think(random.Random(seed))
        assert learner.decide(random.Random(seed)) == (thrown, in_words(thought))
        assert thrown == learner.choose(random.Random(seed))
        said.append((past, GESTURES.index(thrown), thought))
        past = [*past, (moody(past, rng), GESTURES.index(thrown))]
        learner.observe(GESTURES[past[-1][YOU]], thrown)
    return said


def test_the_throw_agrees_with_the_words():
    for _, thrown, thought in game():
        if claim := re.match(r"I expected (anything but |you to counter me with )?(\w+)", in_words(thought)):
            assert thrown == (NAMES.index(claim[2]) + (-1 if claim[1] == "anything but " else 1)) % 3
        else:
            assert in_words(thought).endswith("so I threw at random.")


def test_the_counts_are_true_and_about_the_gesture_named():
    counted = [(past, in_words(thought)) for past, _, thought in game() if thought.count]
    assert len(counted) > len(game()) / 2
    for past, words in counted[::5]:
        check_count(words, past)


@pytest.mark.parametrize("words", ["knew nothing", "most people", "counter me", "second-guessed", "a guess"])
def test_it_owns_up_to_its_other_reasons(words):
    assert any(words in in_words(thought) for _, _, thought in game())


def every_count(past):
    history = History()
    for throws in past:
        history = history.after(*throws)
    evidence = gather(history, shipped().crowd)
    for row in range(CROWD_ROWS.start):
        if evidence.counts[row].any():
            count = count_in(evidence, row, row % 3)
            if row < TELL_ROWS.start:
                yield Thought(Reason.HABIT, GESTURES[row % 3], likely=row % 2 == 0, count=count)
            else:
                yield Thought(Reason.TELL, GESTURES[(row + 1) % 3], count=count)


@pytest.mark.parametrize("rounds", [*range(1, 30), MEMORY + 50])
def test_every_clue_can_be_told_truly_and_briefly(rounds):
    past = game()[rounds][0]
    for thought in every_count(past):
        words = in_words(thought)
        check_count(words, past)
        assert len(words) <= LONGEST
        assert words.count(".") <= 3


def test_a_plain_habit_is_named_with_its_count():
    learner = Learner()
    for computer in GESTURES * 4:
        learner.observe(GESTURES[0], computer)
    thrown, words = learner.decide(random.Random(1))
    assert thrown == "paper"
    assert re.fullmatch(r"I expected rock\. .* (\d+) times in the last \1\.", words)


def test_every_word_comes_from_a_message_that_translators_get():
    messages = {message for _, message, *_ in extract_from_file("python", sentences.__file__)}
    for _, _, thought in game():
        marks = in_words(
            thought, lambda one: str(one in messages), lambda *said, **_: str(said[:2] in messages)
        )
        assert set(marks.split()) == {"True"}


def test_a_thought_comes_back_from_storage_as_it_was():
    thoughts = [thought for _, _, thought in game()]
    assert msgspec.json.decode(msgspec.json.encode(thoughts), type=list[Thought]) == thoughts
