from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game.nicknames import generate_nickname, nickname_key, readings
from app.game.text import MOST_STACKED_MARKS, bare, length, tidy


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


FAMILY = "👨\u200d👩\u200d👧\u200d👦"
INVISIBLE = "\x00\xad\u034f\u115f\u17b4\u180e\u200b\u200c\u200d\u202e\u2800\u3164\ufe0f\U000e0067\U000e0100"
AWKWARD_TEXT = st.text(
    st.sampled_from(f"{INVISIBLE} \neМ🏴ه神\u0301\u0323\u094d") | st.characters(codec="utf-8")
)


@pytest.mark.parametrize(
    "name",
    [
        "Nguyễn Thị Ánh",
        "O’Brien-Ọ̀ṣun",
        "علی\u200cرضا",
        "مُحَمَّد",
        "ശ്രീനിവാസന്\u200d",
        "ශ්\u200dරියානි",
        "မြွှို့",
        "བསོད་ནམས་སྒྲོལ་མ",
        "ᠨᠠᠷ\u180eᠠ",
        "葛\U000e0100城",
        "\ufa19田",
        f"Isla {flag('gbsct')}",
        "🇳🇬 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈 👍🏽",
        FAMILY * 4,
    ],
)
def test_real_names_stay_as_typed(name):
    assert tidy(name) == name


@given(st.text(INVISIBLE + " \u0301"))
def test_nothing_is_left_of_a_name_that_cannot_be_seen(typed):
    assert tidy(typed) == ""


@given(AWKWARD_TEXT)
def test_tidy_text_is_visible_and_stays_as_it_is(typed):
    shown = tidy(typed)
    assert tidy(shown) == shown
    assert all(bare(word) for word in shown.split())


@pytest.mark.parametrize("mark", ["\u0301", "\u0e47", "\u20dd", "\u0301\u200d", "\u0301\u180e\u200d"])
def test_a_tower_of_marks_is_cut_down(mark):
    assert len(bare(tidy(f"x{mark * 20}y"))) == 2 + MOST_STACKED_MARKS


def test_length_is_what_a_reader_sees():
    assert [length(text) for text in (FAMILY * 4, f"Isla{flag('gbsct')}", "Ọ̀ṣun", "🇳🇬🇳🇬")] == [4, 5, 4, 2]
    assert length("\u200d".join("👩" * 200)) > 24


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Mia", "Мia"),
        ("Mia", "мIA"),
        ("Mia", "Μiа"),
        ("Ian", "Іan"),
        ("Zoë", "Zoё"),
        ("Маша", "Мaша"),
        ("Νίκος", "Nίκος"),
        ("Mia Маша", "Мia Mаша"),
        ("Mia", "𝐌𝐢𝐚"),
    ],
)
def test_a_letter_from_another_script_makes_no_new_name(name, twin):
    assert nickname_key(twin) == nickname_key(name)


@given(st.lists(st.text(INVISIBLE), min_size=4, max_size=4))
def test_invisible_characters_make_no_new_name(hidden):
    assert nickname_key("{}M{}ia{} {}".format(*hidden)) == nickname_key("Mia")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Arnie", "Amie"),
        ("Ian", "lan"),
        ("Zoe", "Zoë"),
        ("Вера", "Bepa"),
        ("Вера B", "Bepa B"),
        ("Аня1", "Аняl"),
        (f"Isla{flag('gbsct')}", f"Isla{flag('gbwls')}"),
    ],
)
def test_different_names_stay_different(one, other):
    assert nickname_key(one) != nickname_key(other)


def test_a_word_that_reads_well_in_two_scripts_passes_for_both():
    assert readings("Вeра") == {"Вера", "Bepa"}


@given(AWKWARD_TEXT)
def test_whatever_the_release_stored_has_a_key_that_can_be_stored(stored):
    assert b"\x00" not in nickname_key(stored).encode()


def test_generated_nicknames_get_a_number_once_the_stock_is_used_up():
    rng, taken = Random(1), []
    for _ in range(200):
        taken.append(generate_nickname(rng, ["Ant", "Bee", "Cat"], taken.__contains__))
    assert sorted(taken[:3]) == ["Ant", "Bee", "Cat"]
    assert len(set(taken)) == 200
