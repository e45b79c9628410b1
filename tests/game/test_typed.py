import pytest

from app.game.codes import ALPHABET, read_code
from app.game.nicknames import nickname_key
from app.game.text import tidy
from app.game.typed import read_answer, read_gesture

TYPED = {
    "rock": [
        " rock",
        "Rock ",
        "R",
        "ROCK!",
        "“rock”",
        "'r'",
        "ｒｏｃｋ",
        "rock。",
        "🪨",
        "✊🏽",
        "Rock 🪨",
        "\xa0rock",
        *("石頭", "الحجر", "صخرة", "الصخرة", "roca", "la piedra", "a rock", "der Stein", "Stone"),
    ],
    "paper": ["Paper.", "p", "Ｐ", "📄", "✋", "🖐️", "🧻", "«paper»", "paper📃", "le papier", "الورقة", "紙"],
    "scissors": ["scissor", "SCISSORS?", "s", "✂️", "✂", "✌🏿", "✌️", "剪子", "las tijeras", "a tesoura"],
    None: ["Robot", "Pasta", "Papper", "sc", "rock paper", "?", "🎈", "r2", "✊✋", "la", "the towel", "ال"],
}


@pytest.mark.parametrize(
    ("gesture", "typed"), [(g, typed) for g, entries in TYPED.items() for typed in entries]
)
def test_gestures_as_people_type_them(gesture, typed):
    assert read_gesture(typed) == gesture


@pytest.mark.parametrize(
    ("typed", "gesture"),
    [
        ("ROk", "rock"),
        ("Papper", "paper"),
        ("scisors", "scissors"),
        ("sc", "scissors"),
        ("xyz", None),
        ("!", None),
    ],
)
def test_forgiven_spelling_goes_by_the_first_two_letters(typed, gesture):
    assert read_gesture(typed, forgive_spelling=True) == gesture


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        (" YES ", True),
        ("y", True),
        ("Ｙｅｓ!", True),
        ("No.", False),
        ("N", False),
        ("nah", None),
        ("yes no", None),
    ],
)
def test_answers_as_people_type_them(typed, answer):
    assert read_answer(typed) is answer


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ana \t\n María ", "Ana María"),
        ("Zoe\u0308", "Zoë"),
        ("a\x00b\u202ec", "abc"),
        ("\u200b\u200d\u3164 ", ""),
        ("👩\u200d🔬", "👩\u200d🔬"),
        ("علی\u200cرضا", "علی\u200cرضا"),
    ],
)
def test_tidy_text_keeps_every_script_and_drops_the_invisible(typed, shown):
    assert tidy(typed) == shown


@pytest.mark.parametrize(
    ("one", "other"), [("Sam", "sAM"), ("Straße", "STRASSE"), ("Ｓａｍ", "sam"), ("a\u200db", "ab")]
)
def test_nicknames_that_read_the_same_are_the_same(one, other):
    assert nickname_key(one) == nickname_key(other)


@pytest.mark.parametrize(
    "typed", ["k7m 2cd", " K7M-2CD.", "ｋ７ｍ２ｃｄ", "https://school.example/rps/r/K7M2CD/"]
)
def test_codes_as_people_type_them(typed):
    assert read_code(typed) == "K7M2CD"


def test_codes_have_no_look_alikes():
    assert all(len(set(group) & set(ALPHABET)) <= 1 for group in ("0OQ", "1IL", "2Z", "5S", "6G", "8B", "UV"))
