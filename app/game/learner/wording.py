"""Puts a thought into words: up to three whole sentences, each translated by itself."""

from collections.abc import Callable, Iterator

from app.game.learner import sentences
from app.game.learner.thought import Reason, Thought


def _english_plural(one: str, many: str, count: int, **values: int) -> str:
    return (one if count == 1 else many) % {"count": count, **values}


def in_words(
    thought: Thought, translate: Callable[[str], str] = str, pluralise: Callable[..., str] = _english_plural
) -> str:
    """The thought in words: English, unless a page hands over its own `gettext` and `ngettext`."""
    return " ".join(_sentences(thought, translate, pluralise))


def _sentences(
    thought: Thought, translate: Callable[[str], str], pluralise: Callable[..., str]
) -> Iterator[str]:
    if thought.reason is Reason.TELL:
        expectations, moves = sentences.COUNTERED_WITH, sentences.MY_MOVES
    else:
        expectations = sentences.EXPECTED if thought.likely else sentences.RULED_OUT
        moves = sentences.YOUR_MOVES
    if thought.gesture:
        yield translate(expectations[thought.gesture])

    count = thought.count
    if count is None:
        yield translate(sentences.REASONS[thought.reason])
        return
    if count.spot in sentences.SPOTS:
        yield translate(sentences.SPOTS[count.spot])
    elif count.spot in sentences.RUNS:
        yield pluralise(*sentences.RUNS[count.spot], count.run_length)
    yield pluralise(*moves[count.origin][count.move], count.times, total=count.total)
