from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game.codes import ALPHABET, read_code, read_key

CODES = st.text(ALPHABET, min_size=6, max_size=6) | st.text(ALPHABET, min_size=12, max_size=12)
KEYS = st.binary(min_size=16, max_size=16).map(lambda raw: urlsafe_b64encode(raw).decode().rstrip("="))
ENDINGS = st.sampled_from(
    ["", ".", "/", ").", ">", "”", "。", "_", "-", "\u200f", "%20", " see you", "?fbclid=x", "&si=234679"]
)
KEYBOARDS = [
    str.maketrans("", ""),
    str.maketrans("CHKMPTXY", "СНКМРТХУ"),
    str.maketrans("HKMNPTXY", "ΗΚΜΝΡΤΧΥ"),
    str.maketrans("234679", "٢٣٤٦٧٩"),
    str.maketrans("234679", "۲۳۴۶۷۹"),
    {ord(char): ord(char) + 0xFEE0 for char in ALPHABET},
]
SETTINGS = [
    "{}",
    "Room {}",
    "Комната: {}",
    "房间{}",
    "(http://192.168.223.244:8000/r/{}",
    "Come to https://school.example/234679/r/d/{}",
    "school.example/rps/c/{}/play",
    "school.example/Join/{}",
    "school.example/join?utm=1&code={}",
]


@given(CODES, st.sampled_from(KEYBOARDS), st.sampled_from([str, str.lower]), ENDINGS)
def test_a_code_is_read_from_any_keyboard_in_any_setting(code, keyboard, case, ending):
    for setting in SETTINGS:
        assert read_code(setting.format(case(code.translate(keyboard))) + ending) == code


@pytest.mark.parametrize(
    "typed",
    [
        "Room 7: K7M 2CD",
        "K 7 M 2 C D",
        "K7M\u200b2\xadCD",
        "[x.example/r/K7M2CD](https://x.example/r/K7M2CD)",
        f"https://filter.example/?url={quote('https://x.example/r/K7M2CD', safe='')}&data=234679",
    ],
)
def test_a_code_is_read_in_groups_and_inside_other_links(typed):
    assert read_code(typed) == "K7M2CD"


@pytest.mark.parametrize("typed", ["", "K7M2C", "K7M2CDD", "K7M2C0", "x.example/r/K7M2C?id=234679"])
def test_a_wrong_code_is_not_made_into_a_right_one(typed):
    assert read_code(typed) == ""


@given(st.text())
def test_whatever_is_typed_gives_a_well_formed_code_or_none(typed):
    code = read_code(typed)
    assert len(code) in (0, 6, 12)
    assert set(code) <= set(ALPHABET)


@given(KEYS | st.sampled_from(["a" * 21 + "-", "_" * 22]), ENDINGS)
def test_a_key_keeps_its_own_ending_and_loses_any_other(key, ending):
    assert read_key(key + ending) == read_key(f"<{key[:9]}\r\n{key[9:]}>") == key
    assert read_key(key[:-1]) == read_key(key + "x") == ""
